//! An error in a RON file shows its line, and points at the character.

use super::*;

const LEVEL: &str = r#"// My first level, with a start: a "spoon" and a sign.
(
    version: 1,
    start: (at: Xyz(0.0, 0.0, 10.0)),
    lost_below: Altitude(-55.0),
    blocks: [(at: Xyz(0.0, -0.5, 0.0), size: Xyz(60.0, 1.0, 60.0))],
    guns: [("pistol", (at: Xyz(0.0, 0.02, 8.0)))],
    mission: (
        name: "Déjà vu",
        objectives: [(words: "Go", goal: Reach(at: Xyz(0.0, 0.0, -9.0), radius: Metres(3.5)))],
    ),
)"#;

/// The line's number, and what is shown from the first mark on.
#[track_caller]
fn marked(message: &str) -> (usize, String) {
    let lines: Vec<_> = message.lines().collect();
    let marks = lines.iter().position(|line| line.contains('^')).expect(message);
    let (number, _) = lines[marks - 1].split_once('|').unwrap();
    let shown = lines[marks - 1].chars().skip(lines[marks].find('^').unwrap()).collect();
    (number.trim().parse().unwrap(), shown)
}

#[test]
fn each_slip_in_a_level_is_shown_marked_and_named() {
    let folder = folder_with([]);
    for (right, wrong, line, at, words) in [
        ("\"Déjà vu\"", "“Déjà vu”", 9, "“Déjà", "curly quote"),
        ("    version", "\u{a0}   version", 3, "\u{a0}   version", "no-break"),
        ("3.5", "3,5", 10, ",5", "decimal comma"),
        ("0.02", "0,02", 7, ",02", "decimal comma"),
        ("-55.0", "−55.0", 5, "−55", "minus"),
        ("vu\",", "vu\";", 9, ";", "comma"),
        ("lost_below", "lost_belwo", 5, "lost_belwo", "lost_below"),
        ("Metres(3.5)", "Seconds(3.5)", 10, "Seconds", "Metres"),
        ("Metres(3.5)", "Metres(-3.5)", 10, "Metres(-3.5)", "outside"),
        ("Reach", "Raech", 10, "Raech", "Reach"),
        ("\"pistol\"", "\"spoon\"", 7, "\"spoon\"", "no gun named"),
        ("-55.0", "55.0", 5, "Altitude(55.0)", "lower than the start"),
        ("    guns", "    /* guns", 7, "/* guns", "never closed"),
        ("vu\",", "vu,", 9, "\"Déjà", "never closed"),
        ("0.0, 10.0", "0.0, 90.0", 4, "Xyz(0.0, 0.0, 90.0)", "no floor"),
    ] {
        let path = put(&folder, "mine.ron", LEVEL.replace(right, wrong).replace('\n', "\r\n"));
        let (is_fine, said) = stderr_of(&["check", "--level", text(&path)]);
        let (number, shown) = marked(&said);
        assert!(
            !is_fine && said.contains(words) && said.contains(&format!("line {line},")),
            "{said}"
        );
        assert!(number == line && shown.starts_with(at), "{said}");
    }
}

#[test]
fn a_level_saved_as_windows_1252_loads_unless_a_value_has_an_accent() {
    let latin = |text: String| text.chars().map(|it| it as u8).collect::<Vec<_>>();
    let folder = folder_with([]);
    let path =
        put(&folder, "mine.ron", latin(LEVEL.replace("Déjà", "Deja").replace("first", "café")));
    let now = Running::start(&["drive", "--level", text(&path)]).send(json!({}));
    assert_eq!(now["mission"]["name"], "Deja vu");
    put(&folder, "mine.ron", latin(LEVEL.replace("first", "café")));
    let (_, said) = stderr_of(&["drive", "--level", text(&path)]);
    assert!(said.contains("line 9, column 17") && said.contains("UTF-8"), "{said}");
}

#[test]
fn a_fault_in_a_mod_is_shown_in_the_mods_own_text() {
    for (contents, line, at) in [
        ("(recoil: (two_handed: Factor(0.5)), damage: HitPoints(2,5))", 1, ",5))"),
        ("(\n    sight: (zero: Metres(9.0))\n    reserve: 3,\n)", 3, "reserve: 3,"),
        ("// The model: mine.\n(\n    model: \"models/none.glb\",\n)", 3, "\"models/none.glb\","),
        ("(shot: (sond: \"x\"))", 1, "sond: \"x\"))"),
    ] {
        let assets = assets_with("guns/pistol.ron", contents);
        let (_, said) = stderr_of(&["drive", "--assets", text(assets.path())]);
        assert_eq!(marked(&said), (line, at.into()), "{said}");
    }
}

#[test]
fn a_notice_keeps_its_line_and_its_mark_narrow_enough_not_to_be_wrapped() {
    let folder = folder_with([(
        "settings.ron",
        &format!("({}volume: 0,5, mono: true)", "/* A note. */ ".repeat(20)),
    )]);
    let mut player = Guest::start(&["--settings", text(&folder.path().join("settings.ron"))]);
    player.send(json!({"frames": 2}));
    let said = player.events.iter().find_map(|event| event["text"].as_str()).unwrap();
    assert!(marked(said).1.starts_with(",5"), "{said}");
    assert!(
        said.lines().skip(1).all(|it| it.chars().count() <= parapet_core::notice::Notice::WIDTH),
        "{said}"
    );
}

#[test]
fn a_fault_in_a_field_that_a_mod_leaves_out_is_shown_in_the_built_in_file() {
    for (name, contents, field) in [
        ("levels/yard.ron", "(\n    start: (at: Xyz(0.0, -500.0, 0.0)),\n)", "lost_below"),
        ("guards/patrol.ron", "(body: flyer(size: Xyz(1.0, 1.0, 1.0)))", "model"),
    ] {
        let assets = assets_with(name, contents);
        let (_, said) = stderr_of(&["check", "--assets", text(assets.path()), "--level", "yard"]);
        assert!(said.contains(&format!("the built-in {name}")), "{said}");
        assert_eq!(marked(&said).0, line_of(&built_in().text(name).unwrap(), field));
    }
    let assets = assets_with("levels/yard.ron", "(start: (at: Xyz(0.0, 900.0, 0.0)))");
    let (_, said) = stderr_of(&["check", "--assets", text(assets.path()), "--level", "yard"]);
    assert_eq!(marked(&said), (1, "Xyz(0.0, 900.0, 0.0)))".into()));
}
