//! What `parapet check` finds in a level.

use std::fs;

use crate::{missions::REACH, process::*, staging::level_text};

const BOW_TIE: &str = r#"roads: (cars: 1, junctions: {
    "a": (at: Xyz(100.0, 0.0, 0.0), exits: ["b"]), "b": (at: Xyz(200.0, 0.0, 100.0), exits: ["c"]),
    "c": (at: Xyz(200.0, 0.0, 0.0), exits: ["d"]), "d": (at: Xyz(100.0, 0.0, 100.0), exits: ["a"]),
}),"#;

fn mission(objectives: &str) -> String {
    format!("mission: (name: \"M\", objectives: [{objectives}]),")
}

#[test]
fn the_level_in_the_manual_has_no_faults_however_it_was_saved() {
    let manual = include_str!("../../../docs/levels.md");
    let level = manual.split("```").nth(1).unwrap().strip_prefix("ron").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("défi à deux.ron");
    fs::write(&path, format!("\u{feff}{}", level.replace('\n', "  \r\n"))).unwrap();
    let output = run(&["check", "--level", text(&path)]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn each_kind_of_fault_is_named_with_its_line() {
    let tower = r#"parts: [(part: "setback", at: Xyz(0.0, 0.0, -30.0))],"#;
    let junctions = |exits: &str| {
        format!(
            r#"roads: (cars: 1, junctions: {{ "a": (at: Xyz(-40.0, 0.0, -30.0), exits: ["b"]), "b": (at: Xyz(40.0, 0.0, -30.0), exits: ["c"]), "c": (at: Xyz(0.0, 0.0, 40.0), exits: [{exits}]) }}),"#
        )
    };
    let guard = |kind, post, point| {
        format!("guards: [(kind: {kind:?}, post: (at: Xyz({post})), route: [Xyz({point})])],")
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    for (fault, cause) in [
(junctions(""), "junction `c` is a dead end"),
(junctions(r#""b""#), "junction `c` is a dead end"),
(junctions(r#""z""#), "`z`, which is no junction"),
(junctions(r#""a""#), "runs through a block"),
(BOW_TIE.replace('\n', ""), "crosses another at [150, 0, 50]"),
(guard("patrol", "15.0, 0.0, -30.0", "0.0, 8.0, -30.0"), "cannot walk to this patrol point"),
(guard("patrol", "15.0, 9.0, -30.0", "15.0, 0.0, -20.0"), "no floor to stand on"),
(guard("drone", "15.0, 4.0, -30.0", "0.0, 4.0, -30.0"), "a drone has no room"),
(mission(r#"(words: "w", goal: Reach(at: Xyz(0.0, 1.0, -30.0), radius: Metres(1.0)))"#), "a goal is inside a wall"),
(mission(r#"(words: "w", goal: Take((at: Xyz(1.0, 0.0, -30.0))))"#), "the core is inside a wall"),
(mission(r#"(words: "w", goal: Work(consoles: [(at: Xyz(9.0, 5.0, 0.0))], takes: Seconds(1.0)))"#), "a console has no floor"),
(mission(r#"(words: "w", goal: Deliver(at: Xyz(0.0, 0.0, 0.0), radius: Metres(1.0)))"#), "must be taken before"),
(format!("mission: (name: \"M\", objectives: [(words: \"w\", goal: {REACH})], checkpoints: [(Metres(2.0), (at: Xyz(-9.0, 0.0, -30.0)))]),"), "no room on its right"),
(mission(r#"(words: "w", goal: Reach(at: Xyz(0.0, -900.0, 0.0), radius: Metres(1.0)))"#), "is under `lost_below`"),
(mission(r#"(words: "w", goal: Work(consoles: [(at: Xyz(9.0, 0.0, 0.0)), (at: Xyz(12.0, 0.0, 0.0))], takes: Seconds(5.0), lasts: Seconds(2.0)))"#), "resets before"),
(r#"guns: [("pistol", (at: Xyz(0.0, 1.0, -30.0)))],"#.into(), "a gun is inside a wall"),
("beams: [(Xyz(3.0, 1.0, 0.0), Xyz(3.0, 1.0, 0.0))],".into(), "one is under 0.2 m long"),
(r#"circuits: [(feeds: lighting, from: Xyz(0.0, 0.0, 0.0), to: Xyz(1.0, 1.0, 1.0), needs: [Off("fuse")])],"#.into(), "no mechanism named `fuse`"),
("circuits: [(feeds: security, from: Xyz(0.0, 0.0, 0.0), to: Xyz(1.0, 1.0, 1.0), needs: [NoAlarm])],".into(), "nothing of its kind to feed"),
(r#"alarm: (help: [[(kind: "ninja", post: (at: Xyz(3.0, 0.0, 0.0)))]]),"#.into(), "no kind of guard named `ninja`"),
(r#"alarm: (help: [[(kind: "patrol", post: (at: Xyz(15.0, 9.0, -30.0)))]]),"#.into(), "no floor to stand on"),
(format!("alarm: (help: [[{}]]),", r#"(kind: "patrol", post: (at: Xyz(3.0, 0.0, 0.0))),"#.repeat(513)), "limit of 512 guards, with its help"),
(r#"doors: [("moon", (at: Xyz(3.0, 0.0, 0.0)))],"#.into(), "leads to no level"),
(r#"lessons: [(flat: "Press {fly}.", at: Xyz(0.0, 0.0, 0.0))],"#.into(), "no button named `{fly}`"),
("city: (seed: 1, street: Altitude(-9.0), lots: ((-30000, -30000), (30000, 30000)), roofs: (Altitude(0.0), Altitude(1.0))),".into(), "limit of 1024 lots"),
] {
fs::write(&path, level_text(&format!("{tower}\n\n{fault}\n"))).unwrap();
assert_fails_plainly(&["check", "--level", text(&path)], &["mine.ron, line 3", cause]);
}
    fs::write(&path, level_text(&format!("\n{}", tower.replace("setback", "spire")))).unwrap();
    assert_fails_plainly(&["check", "--level", text(&path)], &["line 2", "no part named `spire`"]);
    let city = "city: (seed: 1, street: Altitude(-4.0), lots: ((4, 4), (5, 5)), roofs: (Altitude(9.0), Altitude(20.0))),";
    fs::write(&path, level_text(city)).unwrap();
    assert_fails_plainly(&["check", "--level", text(&path)], &["lost_below", "above the street"]);
}
