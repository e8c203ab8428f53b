//! A save that fails, or that the game dies in, leaves what was stored as it was.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    path::PathBuf,
};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    coop::party::Guest,
    measure::vector,
    missions::{REACH, mission_text},
    process::{Running, text},
    staging::level_text,
};

/// A file cannot grow past 512 bytes, and the kernel kills whoever tries, in the midst of it.
const DEATH: &str = "ulimit -c 0; ulimit -f 1";
const SIGXFSZ: i32 = 25;
/// The same, but the write fails and the process lives.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";
/// Root would write to a read-only folder all the same.
const AS_A_USER: &str = r#"[ "$(id -u)" != 0 ] ||
    exec setpriv --inh-caps=-dac_override --bounding-set=-dac_override "$0" "$@""#;

struct Home {
    folder: TempDir,
    stored: [(PathBuf, String); 2],
}

impl Home {
    fn with_settings(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("trial.ron"), level_text(&mission_text(&[REACH], "")))
            .unwrap();
        // Enough that it takes over 512 bytes to write.
        let learnt: Vec<_> = (0..40).map(|nth| format!("school {nth}")).collect();
        let progress = format!("(version: 1, contracts: {{}}, learnt: {learnt:?})");
        let stored = [("settings", settings), ("progress", &progress)]
            .map(|(name, contents)| (folder.path().join(name), contents.to_owned()));
        stored.iter().for_each(|(path, contents)| fs::write(path, contents).unwrap());
        Self { folder, stored }
    }

    fn new() -> Self {
        Self::with_settings(include_str!("../samples/settings_v1.ron"))
    }

    fn play(&self, setup: &str) -> Guest {
        let [level, settings, progress] =
            ["trial.ron", "settings", "progress"].map(|name| self.folder.path().join(name));
        let files =
            ["--level", text(&level), "--settings", text(&settings), "--progress", text(&progress)];
        let mut player =
            Guest::of(Running::after(setup, &[&["drive", "--hz", "30"], &files[..]].concat()));
        player.send(json!({"frames": 3}));
        player
    }

    #[track_caller]
    fn assert_unchanged(&self) {
        for (path, contents) in &self.stored {
            assert_eq!(fs::read_to_string(path).unwrap(), *contents);
        }
    }
}

/// Each of these returns the line that makes the game save.
fn about_to_change_a_setting(player: &mut Guest) -> serde_json::Value {
    ["Settings", "Sound"].into_iter().for_each(|label| player.press(label));
    player.send(json!({"frames": 9}));
    player.point_at(vector(&player.button("Mono").unwrap()["pos"]));
    json!({"left": {"trigger": 1}, "frames": 3})
}

fn about_to_win(_: &mut Guest) -> serde_json::Value {
    json!({"setup": {"place": [0, 0, -6]}, "frames": 3})
}

fn assert_neither_is_saved_and_the_game_goes_on(home: &Home, setup: &str, cause: &str) {
    for prepare in [about_to_change_a_setting, about_to_win] {
        let mut player = home.play(setup);
        let line = prepare(&mut player);
        player.send(line);
        player.send(json!({"frames": 3}));
        assert!(player.was_told("not saved") && player.was_told(cause), "{:?}", player.events);
        home.assert_unchanged();
    }
}

#[test]
fn killed_half_way_through_a_save() {
    for prepare in [about_to_change_a_setting, about_to_win] {
        let home = Home::new();
        let mut player = home.play(DEATH);
        let line = prepare(&mut player);
        player.process.write(format!("{line}\n"));
        assert_eq!(player.process.finish().signal(), Some(SIGXFSZ));
        home.assert_unchanged();
        let files = || fs::read_dir(&home.folder).unwrap().count();
        assert_eq!(files(), 4, "the half-written one is there");
        assert!(!home.play(":").was_told(text(home.folder.path())), "neither file is at fault");
        assert_eq!(files(), 3, "and it does not outlive the next start");
    }
}

#[test]
fn a_full_disk() {
    let home = Home::new();
    assert_neither_is_saved_and_the_game_goes_on(&home, FULL_DISK, "too large");
    assert_eq!(fs::read_dir(&home.folder).unwrap().count(), 3, "no half-written file is left");
}

#[test]
fn a_full_disk_does_not_cost_the_good_lines_of_settings_that_have_a_bad_one() {
    let home = Home::with_settings("(snap_turn: 90.0, volume: 7.0)");
    assert_neither_is_saved_and_the_game_goes_on(&home, FULL_DISK, "too large");
}

#[test]
fn a_read_only_folder() {
    let home = Home::new();
    fs::set_permissions(&home.folder, Permissions::from_mode(0o500)).unwrap();
    assert_neither_is_saved_and_the_game_goes_on(&home, AS_A_USER, "denied");
    fs::set_permissions(&home.folder, Permissions::from_mode(0o700)).unwrap();
}

#[test]
fn settings_that_are_a_link_are_saved_where_it_leads() {
    let home = Home::new();
    let (link, real) = (&home.stored[0].0, home.folder.path().join("elsewhere"));
    fs::rename(link, &real).unwrap();
    symlink(&real, link).unwrap();
    let mut player = home.play(":");
    let line = about_to_change_a_setting(&mut player);
    player.send(line);
    assert!(link.is_symlink() && fs::read_to_string(real).unwrap().contains("mono: true"));
}

#[test]
fn damaged_progress_that_is_a_link_starts_afresh_where_it_leads() {
    let home = Home::new();
    let (link, real) = (&home.stored[1].0, home.folder.path().join("elsewhere"));
    fs::remove_file(link).unwrap();
    fs::write(&real, "(version: 1, contr").unwrap();
    symlink("elsewhere", link).unwrap();
    let mut player = home.play(":");
    let line = about_to_win(&mut player);
    player.send(line);
    player.send(json!({"frames": 3}));
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("wins: 1"));
    let kept = fs::read_to_string(real.with_added_extension("damaged-1")).unwrap();
    assert_eq!(kept, "(version: 1, contr");
}
