//! Input beyond a stated limit is refused with far less memory than it would take to hold.

use std::fs::{self, File};

use parapet_core::data::parse_ron;
use parapet_net::Invite;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{MEMORY_CAP, under_cap};
use crate::process::{Running, assets_with, run_after, text};

/// It is all a hole, so it takes no room on the disk.
const HUGE: u64 = 2 << 30;

#[track_caller]
fn assert_says(arguments: &[&str], words: &str) {
    let output = run_after(MEMORY_CAP, arguments, "{}");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments:?}: {}", output.status);
    assert!(said.contains(words) && said.len() < 2000, "{arguments:?}: {said:.2000}");
}

#[test]
fn a_file_of_gigabytes() {
    let assets = assets_with("tuning/movement.ron", "");
    let file = assets.path().join("tuning/movement.ron");
    let (folder, path) = (text(assets.path()), text(&file));
    for (arguments, limit) in [
        (["drive", "--level", path], "4 MiB"),
        (["drive", "--settings", path], "4 MiB"),
        (["drive", "--progress", path], "4 MiB"),
        (["drive", "--assets", folder], "256 MiB"),
        (["replay", "--headless", path], "32 MiB"),
    ] {
        File::create(path).unwrap().set_len(HUGE).unwrap();
        assert_says(&arguments, limit);
    }
}

#[test]
fn many_large_assets() {
    let assets = assets_with("sounds/0.wav", "");
    for nth in 0..20 {
        let file = File::create(assets.path().join(format!("sounds/{nth}.wav"))).unwrap();
        file.set_len(200 << 20).unwrap();
    }
    assert_says(&["drive", "--assets", text(assets.path())], "1 GiB");
}

#[test]
fn a_name_of_megabytes_is_not_quoted_whole() {
    let assets = assets_with("tuning/movement.ron", format!("({}: 1)", "é".repeat(1_500_000)));
    let file = assets.path().join("tuning/movement.ron");
    assert_says(&["drive", "--assets", text(assets.path())], "`glide`");
    assert_says(&["drive", "--level", text(&file)], "`lost_below`");
}

#[test]
fn brackets_by_the_hundred_thousand() {
    let assets = assets_with("tuning/movement.ron", "");
    let file = assets.path().join("tuning/movement.ron");
    let (folder, path) = (text(assets.path()), text(&file));
    for bracket in ["(", "[", "{", "Some(", "/*"] {
        let deep = bracket.repeat(800_000);
        // Only a setting may have any shape. The rest are refused for theirs, short of the limit.
        let too_deep = if bracket == "/*" { "comment" } else { "recursion limit" };
        for (arguments, field, words) in [
            (["drive", "--settings", path], "volume", too_deep),
            (["drive", "--level", path], "blocks", "movement.ron"),
            (["drive", "--progress", path], "medals", "movement.ron"),
            (["drive", "--assets", folder], "walls", "movement.ron"),
        ] {
            fs::write(path, format!("({field}: {deep}")).unwrap();
            assert_says(&arguments, words);
        }
    }
    fs::write(path, format!(r#"{{"seed": {}"#, "[".repeat(1_000_000))).unwrap();
    assert_says(&["replay", "--headless", path], "not a Parapet recording");
}

#[test]
fn the_parser_of_levels_and_tuning_has_a_limit_on_depth() {
    let nested = |depth: usize| {
        parse_ron::<IgnoredAny>("trial", &format!("{}{}", "[".repeat(depth), "]".repeat(depth)))
    };
    assert!(nested(15).is_ok());
    assert!(nested(33).unwrap_err().to_string().contains("recursion limit"));
}

#[test]
fn a_drive_line_that_is_too_long_or_deep_costs_only_itself() {
    let mut drive = Running::after(MEMORY_CAP, &["drive"]);
    let mebibyte = vec![b'x'; 1 << 20];
    (0..500).for_each(|_| drive.write(&mebibyte));
    drive.write("\n");
    assert!(drive.reply()["error"].as_str().unwrap().contains("1 MiB"));
    drive.write(format!("{{\"setup\": {{\"settings\": {{\"mono\": {}\n", "[".repeat(1_000_000)));
    assert!(drive.reply()["error"].as_str().unwrap().contains("recursion limit"));
    assert_eq!(drive.send(json!({}))["frame"], 1);
}

#[test]
fn a_clipboard_with_far_more_in_it_than_an_invite() {
    under_cap(|| {
        let pasted = format!("parapet1-{}", format!("{} ", "a".repeat(50_000)).repeat(200));
        assert!(pasted.parse::<Invite>().unwrap_err().to_string().contains("too long"));
    });
}
