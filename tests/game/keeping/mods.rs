//! A mod is laid over the built-in files, and `check` says what in it is passed over.

use super::*;
use crate::measure::vector;

fn holding_pistol(assets: &str) -> Value {
    let mut drive = Running::start(&["drive", "--assets", assets]);
    drive.send(json!({"setup": {"give": {"right": "pistol"}}, "right": {"grip": 1}}));
    drive.send(json!({"move": [0, 1], "frames": 180}))
}

#[test]
fn a_mod_needs_only_the_fields_that_differ_at_any_depth() {
    let folder = folder_with([
        (
            "guns/pistol.ron",
            "#![enable(implicit_some)]\n// Small.\n(magazine_size: 5 /* rounds */, recoil: (two_handed: Factor(0.1)))",
        ),
        ("tuning/mass_default.ron", "(walk_speed: MetresPerSecond(2.5),) // Slow."),
        ("tuning/mass_light.ron", "(gravity: floats(sink: MetresPerSecond(2.0)))"),
        ("tuning/mass_heavy.ron", "()"),
        ("tuning/cues.ron", "{footstep: (volume: Decibels(-70.0))}"),
        (
            "guards/drone.ron",
            "(hum: None, sounds: {alarm: None, calm: (\"sounds/clatter.wav\", Decibels(0.0))})",
        ),
        ("kit/bench.ron", "(trim: [])"),
    ]);
    let now = holding_pistol(text(folder.path()));
    let usual = holding_pistol(text(folder_with([("guns/smg.ron", "()")]).path()));
    assert_eq!(
        (&now["items"][0]["rounds"], &now["player"]["reserve"]),
        (&json!(5), &usual["player"]["reserve"])
    );
    assert!((-5.1..-4.7).contains(&vector(&now["player"]["pos"]).z));
    let steps = now["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["file"].as_str().is_some_and(|it| it.contains("footstep")));
    assert_eq!(
        steps.map(|it| it["decibels"].as_f64() < Some(-60.0)).reduce(|a, b| a && b),
        Some(true)
    );
}

#[test]
fn part_of_a_level_changes_the_built_in_one_and_a_whole_one_replaces_it() {
    let guards_and_start = |contents: &str| {
        let assets = assets_with("levels/yard.ron", contents);
        let now = Running::start(&["drive", "--assets", text(assets.path()), "--level", "yard"])
            .send(json!({}));
        (now["guards"].as_array().unwrap().len(), vector(&now["player"]["pos"]))
    };
    let (usual, start) = guards_and_start("()");
    assert!(usual > 0);
    assert_eq!(guards_and_start("(guards: [])"), (0, start));
    assert_eq!(guards_and_start(&level_text("")).0, 0);
}

#[test]
fn the_files_of_the_first_release_work_as_a_mod() {
    let folder = format!("{SAMPLES}/mod_v1");
    let (is_fine, said) = stderr_of(&["check", "--assets", &folder]);
    assert!(is_fine && said.contains("pointing.ron is ignored"), "{said}");
    assert_eq!(holding_pistol(&folder)["items"][0]["rounds"], 15);
    let lacks_a_field = !read(Path::new(&format!("{folder}/tuning/core.ron"))).contains("recovery");
    assert!(lacks_a_field && built_in().text("tuning/core.ron").unwrap().contains("recovery"));
}

#[test]
fn check_names_a_file_that_is_probably_misnamed_and_what_was_meant() {
    let pistol = built_in().text("guns/pistol.ron").unwrap();
    for (name, meant) in [
        ("guns/pistol.RON", "guns/pistol.ron"),
        ("guns/pistol.ron.txt", "guns/pistol.ron"),
        ("guns/pistol.ron.ron", "guns/pistol.ron"),
        ("guns/Pistol.ron", "guns/pistol.ron"),
        ("guns/pistol .ron", "guns/pistol.ron"),
        ("gun/pistol.ron", "guns/pistol.ron"),
        ("pistol.ron", "guns/pistol.ron"),
        ("my mod/guns/pistol.ron", "guns/pistol.ron"),
        ("guns/laser.ron.txt", "guns/laser.ron"),
        ("tuning/movment.ron", "tuning/movement.ron"),
        ("sounds/Jump.WAV", "sounds/jump.wav"),
    ] {
        let folder = folder_with([(name, &pistol), ("tuning/travel.ron", "()")]);
        let (is_fine, said) =
            stderr_of(&["check", "--level", "flat", "--assets", text(folder.path())]);
        let file = name.rsplit('/').next().unwrap();
        assert!(
            !is_fine && said.contains(file) && said.contains(&format!("be {meant}?")),
            "{name}: {said}"
        );
    }
}

#[test]
fn check_lists_harmless_strays_and_passes() {
    let pistol = built_in().text("guns/pistol.ron").unwrap();
    let unused = ["README.txt", "guns/rifle.ron.bak", "tuning/ideas.ron", "sounds/unused.wav"];
    let folder = folder_with([
        ("guns/pistol.ron", "()"),
        ("guns/pistol2.ron", &pistol),
        (".git/config", ""),
    ]);
    unused.iter().for_each(|name| drop(put(&folder, name, "Notes.")));
    let (is_fine, said) = stderr_of(&["check", "--level", "flat", "--assets", text(folder.path())]);
    assert!(said.contains("pistol2.ron is read as a new one, which no level uses"), "{said}");
    let is_listed =
        |name: &&str| said.contains(&format!("{} is ignored", name.rsplit('/').next().unwrap()));
    let listed = said.lines().filter(|line| line.starts_with(text(folder.path()))).count();
    assert!(is_fine && unused.iter().all(is_listed) && listed == unused.len() + 1, "{said}");
}

#[test]
fn check_says_when_trim_is_left_out() {
    let fence = "(size: Xyz(1.0, 1.0, 100.0), blocks: [], trim: [(at: Xyz(0.0, 0.5, -49.0), size: Xyz(0.1, 1.0, 0.1), every: Metres(0.1))])";
    for (fences, is_too_much) in [(100, false), (104, true)] {
        let parts =
            format!("parts: [{}],", "(part: \"fence\", at: Xyz(9.0, 0.0, 0.0)),".repeat(fences));
        let folder =
            folder_with([("kit/fence.ron", fence), ("levels/mine.ron", &level_text(&parts))]);
        let (is_fine, said) =
            stderr_of(&["check", "--level", "mine", "--assets", text(folder.path())]);
        assert_eq!(
            (!is_fine, said.contains("trim, and the rest are left out")),
            (is_too_much, is_too_much),
            "{said}"
        );
    }
}
