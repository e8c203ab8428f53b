//! Two games that run at once, with the same files.

use parapet_core::Settings;

use super::*;

fn start(arguments: &[&str]) -> Guest {
    let mut player = Guest::start(arguments);
    player.send(json!({}));
    player
}

#[test]
fn each_keeps_the_others_settings_and_the_players_comments() {
    let folder =
        folder_with([("settings.ron", "// Mine.\n(\n    snap_turn: 30.0 // Gentler.\n)\n")]);
    let path = folder.path().join("settings.ron");
    let mut both = [(); 2].map(|()| start(&["--settings", text(&path)]));
    for (player, label) in both.iter_mut().zip(["Mono", "Captions"]) {
        ["Settings", "Sound", label].into_iter().for_each(|label| player.press(label));
        player.send(json!({"frames": 2}));
    }
    let saved = read(&path);
    let settings: Settings = ron::from_str(&saved).unwrap();
    assert!(settings.mono && settings.captions && settings.snap_turn == 30.0, "{saved}");
    assert!(saved.starts_with("// Mine.") && saved.contains("30.0, // Gentler."), "{saved}");
}

#[test]
fn no_win_is_lost_when_four_win_at_the_same_moments() {
    const ROUNDS: usize = 10;
    let folder = folder_with([("trial.ron", &short_contract())]);
    let [level, progress] = ["trial.ron", "progress.ron"].map(|it| folder.path().join(it));
    let mut all =
        [(); 4].map(|()| start(&["--level", text(&level), "--progress", text(&progress)]));
    for _ in 0..ROUNDS {
        all_send(&mut all, json!({"setup": {"place": [0, 0, -6]}, "frames": 3}));
        for player in &mut all {
            assert_eq!(player["mission"]["state"], "won");
            player.press("Play it again");
            player.send(json!({"frames": 30}));
        }
    }
    assert!(read(&progress).contains(&format!("wins: {},", 4 * ROUNDS)), "{}", read(&progress));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
