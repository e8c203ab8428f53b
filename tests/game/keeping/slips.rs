//! One slip in the settings costs one setting.

use parapet_core::Settings;

use super::*;

/// None is the usual value.
const FIELDS: [(&str, &str); 6] = [
    ("left_handed", "true"),
    ("seated_eye_height", "Some(1.5)"),
    ("keys", "[(key(Space), mouse(Back))]"),
    ("snap_turn", "30.5"),
    ("difficulty", "hard"),
    ("volume", "0.25"),
];

/// The settings in effect, as a recording has them, and what the player was told.
fn in_effect(contents: impl AsRef<[u8]>) -> (Value, String) {
    let folder = folder_with([]);
    let (path, recording) = (put(&folder, "settings.ron", &contents), folder.path().join("run"));
    let mut player = Guest::start(&["--settings", text(&path), "--record", text(&recording)]);
    player.send(json!({"frames": 2}));
    assert_eq!(fs::read(path).unwrap(), contents.as_ref());
    let header: Value = read(&recording).lines().next().unwrap().parse().unwrap();
    let notices = player.events.iter().filter_map(|event| event["text"].as_str());
    (header["settings"].clone(), notices.collect())
}

#[test]
fn a_decimal_comma_costs_its_own_setting_and_is_named() {
    let (settings, said) =
        in_effect("(version: 1, left_handed: true, snap_turn: 30.0, volume: 0,5)");
    assert_eq!(
        [&settings["left_handed"], &settings["snap_turn"], &settings["volume"]],
        [&json!(true), &json!(30.0), &json!(0.8)]
    );
    assert!(said.contains("`volume`") && said.matches("decimal comma").count() == 1, "{said}");
}

#[test]
fn a_comment_stays_a_comment_whatever_else_is_wrong() {
    for comment in [
        "/*\n    difficulty: hard,\n    */",
        "/* a /* nested */ one, difficulty: hard, */",
        "// \"difficulty: hard,",
        "/* difficulty: hard,",
        "/*\r\n    captions: true, difficulty: hard, // see mods/*.ron\r\n    */",
        "/*\n    captions: true, difficulty: hard,\n    /* the end */",
        "# difficulty: hard,",
        "\\\\ difficulty: hard,",
    ] {
        let (settings, _) = in_effect(format!(
            "(\n    snap_turn: 30.0,\n    {comment}\n    volume: 0,5,\n    mono: true,\n)"
        ));
        assert_eq!(
            [&settings["difficulty"], &settings["snap_turn"], &settings["mono"]],
            [&json!("normal"), &json!(30.0), &json!(true)],
            "{comment}"
        );
    }
}

#[test]
fn a_comment_that_is_never_closed_costs_at_most_one_setting_wherever_it_starts() {
    let whole = r#"(snap_turn: 30.0, /* difficulty: hard, */ keys: [(key(Space), mouse(Back))], mono: true)"#;
    let meant = in_effect(whole).0;
    let comment = whole.find("/*").unwrap()..whole.find("*/").unwrap() + 2;
    let places = whole.match_indices(['(', ' ', ')']).map(|(at, _)| at);
    for at in places.filter(|at| !comment.contains(at)) {
        let damaged = [&whole[..at], "/*", &whole[at..]].concat();
        let (settings, said) = in_effect(&damaged);
        let lost = ["snap_turn", "keys", "mono"].iter().filter(|it| settings[it] != meant[it]);
        assert!(lost.count() <= 1 && settings["difficulty"] == "normal", "{damaged}");
        assert!(said.contains("never closed"), "{damaged}\n{said}");
    }
}

#[test]
fn a_windows_accent_costs_nothing_in_a_comment_and_its_own_setting_in_a_value() {
    let (settings, said) = in_effect(b"// r\xe9glages\n(\n    snap_turn: 30.0,\n)");
    assert!(settings["snap_turn"] == 30.0 && said.is_empty(), "{said}");
    let (settings, said) =
        in_effect(b"(\n    mono: true,\n    difficulty: \xe9asy,\n    snap_turn: 30.0,\n)");
    assert!(settings["snap_turn"] == 30.0 && settings["mono"] == true);
    assert!(said.contains("line 3") && said.contains("UTF-8"), "{said}");
}

#[test]
fn a_save_keeps_a_copy_of_a_file_whose_accents_it_cannot_write_back() {
    let (folder, original) = (folder_with([]), b"// r\xe9glages\n(snap_turn: 30.0)");
    let path = put(&folder, "settings.ron", original);
    let mut player = Guest::start(&["--settings", text(&path)]);
    player.send(json!({}));
    ["Settings", "Sound", "Mono"].into_iter().for_each(|label| player.press(label));
    assert!(read(&path).contains("snap_turn: 30.0, mono: true"));
    assert_eq!(fs::read(path.with_added_extension("damaged-1")).unwrap(), original);
}

#[test]
fn a_file_that_names_its_struct_is_saved_whatever_it_is_called() {
    let folder = folder_with([]);
    let path = put(&folder, "sofa.ron", "Settings(version: 1)");
    let mut player = Guest::start(&["--settings", text(&path)]);
    player.send(json!({}));
    ["Settings", "Sound", "Mono"].into_iter().for_each(|label| player.press(label));
    assert_eq!(read(&path), "Settings(version: 1, mono: true)");
}

#[test]
fn any_one_character_dropped_or_added_costs_at_most_one_setting_in_any_layout() {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

    let fields = |colon: &str| FIELDS.map(|(name, value)| format!("{name}{colon}{value}"));
    let layouts = [
        format!("({})", fields(":").join(",")),
        format!("({})", fields(": ").join(", ")),
        format!("(\r\n\t{},\r\n)", fields(":\r\n\t\t").join(", // a \"note\" (or two)\r\n\t")),
    ];
    let (mut rng, usual) = (ChaCha8Rng::seed_from_u64(16), Settings::default());
    let meant = in_effect(&layouts[0]).0;
    assert!(FIELDS.iter().all(|(name, _)| meant[name] != json!(usual)[name]));
    for layout in &layouts {
        // Every mark that gives the file its shape, and some other places.
        let marks = layout.match_indices([',', ':', '(', ')', '[', ']']).map(|(at, _)| (at, ""));
        let mut slips: Vec<_> = marks.filter(|_| rng.random_bool(0.6)).collect();
        slips.extend((0..16).map(|_| {
            let added =
                [",", ":", "(", ")", "[", "]", "{", "\"", "'", ";", "=", "x", "/*", "\u{a0}", "”"];
            (rng.random_range(0..layout.len()), *added.choose(&mut rng).unwrap())
        }));
        for (at, added) in slips {
            let mut damaged = layout.clone();
            damaged.replace_range(at..at + usize::from(added.is_empty()), added);
            let (settings, said) = in_effect(&damaged);
            let lost = FIELDS.iter().filter(|(name, _)| settings[name] != meant[name]).count();
            assert!(lost <= usize::from(!said.is_empty()), "{lost} lost from {damaged}\n{said}");
        }
    }
}

#[test]
fn each_slip_gets_one_message_and_so_does_a_setting_that_is_written_twice() {
    for (slip, words) in [
        ("eye_height: Some(1.6,", "eye_height"),
        ("/ captions: true,", "starts with //"),
        ("/* captions: true,", "never closed"),
        ("/* for the sofa", "never closed"),
        ("captions: /* true,", "never closed"),
        ("mono: false,", "set twice"),
    ] {
        let (settings, said) =
            in_effect(format!("(\n    volume: 0.5,\n    {slip}\n    mono: true,\n)"));
        assert!(settings["mono"] == true && said.contains(words), "{said}");
        assert_eq!(said.matches("settings.ron").count(), 1, "{said}");
    }
}
