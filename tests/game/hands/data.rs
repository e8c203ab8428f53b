//! Faults in the files that describe things and mechanisms.

use super::*;
use crate::{
    keeping::folder_with,
    process::{run, text},
};

/// What `check` says of a mod with that one file.
fn fault_in(path: &str, contents: &str) -> String {
    let folder = folder_with([(path, contents)]);
    let level = if path.starts_with("levels") { "annex" } else { "flat" };
    let output = run(&["check", "--assets", text(folder.path()), "--level", level]);
    assert!(!output.status.success(), "{contents}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_fault_in_a_levels_things_or_wiring_is_named() {
    let door = |more: &str| format!(r#"(kind: "door", spot: (at: Xyz(3.0, 0.0, 0.0)), {more}),"#);
    let wired = |more: &str| format!("mechanisms: [{}],", door(more));
    let faults = [
        (r#"things: [("anvil", (at: Xyz(1.0, 0.0, 0.0)))],"#.into(), "no thing named `anvil`"),
        (wired("").replace("door", "gate"), "no kind of mechanism named `gate`"),
        (wired(r#"needs: [On("power")]"#), "no mechanism named `power`"),
        (wired("follows: [Objective(2)]"), "no objective 2"),
        (wired(r#"key: "pass""#), "no thing named `pass`"),
        (wired(r#"name: "a", rides: "a""#), "can carry none"),
        (wired(r#"name: "a", needs: [On("a")]"#), "`a` is locked until it has been worked"),
        (
            wired(r#"name: "a", needs: [Objective(1)]"#) + &mission(r#"Operate(["a"])"#),
            "locked until",
        ),
        (wired(r#"key: "keycard""#), "wants a key that is nowhere"),
        (wired("").replace("3.0, 0.0", "3.0, -0.5"), "a mechanism is inside a wall"),
        ("zip_lines: [(Xyz(0.0, 3.0, 0.0), Xyz(9.0, -3.0, 0.0))],".into(), "runs through a block"),
        (wired("").replace("door", "reader"), "needs a `key`"),
        (wired("").replace("door", "lift"), "`follows` nothing"),
        (wired("travel: Metres(0.0)"), "`travel`"),
        (
            format!("mechanisms: [{}],", door(r#"name: "a""#).repeat(2)),
            "two mechanisms are named `a`",
        ),
        (format!("mechanisms: [{}],", door("").repeat(257)), "256"),
        (format!("things: [{}],", r#"("can", (at: Xyz(1.0, 0.0, 0.0))),"#.repeat(4097)), "4096"),
    ];
    for (fields, words) in faults {
        let said = fault_in("levels/annex.ron", &level_text(&fields));
        assert!(said.contains(words) && said.contains("annex.ron"), "{said}");
    }
}

#[test]
fn each_fault_in_a_kind_is_named() {
    for (path, field, value) in [
        ("things/mug.ron", "mass", "Kilograms(0.0)"),
        ("things/mug.ron", "model", r#""models/door.glb""#),
        ("things/mug.ron", "material", "cheese"),
        ("mechanisms/lever.ron", "joint", "fixed"),
        ("mechanisms/lever.ron", "model", r#""models/mug.glb""#),
        ("mechanisms/lever.ron", "motor", "Seconds(0.0)"),
    ] {
        let contents = edited(path, &[(field, value)]);
        let said = fault_in(path, &contents);
        assert!(said.contains(&format!("{path}, line {}", line_of(&contents, field))), "{said}");
    }
}
