//! A result belongs to the level and the rules that were played.

use super::*;

/// What the list of contracts and the tower's own page say.
fn tower_on_board(arguments: &[&str], name: &str) -> (String, String) {
    let mut player = Guest::start(arguments);
    player.send(json!({}));
    player.press("Contracts");
    player.send(json!({"frames": 2}));
    let label = player.button(name).unwrap()["label"].as_str().unwrap().to_owned();
    player.press(name);
    (label, player["panel"]["text"].as_str().unwrap().into())
}

fn real_towers_name() -> String {
    let now = Running::start(&["drive", "--level", "tower"]).send(json!({}));
    now["mission"]["name"].as_str().unwrap().into()
}

const TOWER_IN_TEN_MINUTES: &str =
    r#"(version: 1, contracts: {"tower": (wins: 2, best: (seconds: 612.5, seen: 3, shots: 14))})"#;

#[test]
fn a_hosts_or_a_mods_short_tower_leaves_the_best_for_the_real_one() {
    let folder = folder_with([
        ("levels/tower.ron", &short_contract()),
        ("progress.ron", TOWER_IN_TEN_MINUTES),
    ]);
    let progress = folder.path().join("progress.ron");
    let (kept, short) =
        (["--progress", text(&progress)], ["--assets", text(folder.path()), "--level", "tower"]);
    let party = Party::served(&short);
    let mut guest = Guest::start(&[&["--join", &party.invite], &kept[..]].concat());
    walk_to_win(&mut guest);
    assert!(!guest.reads("10:12"), "{}", guest["panel"]);
    let name = real_towers_name();
    for _ in 0..2 {
        let (label, page) = tower_on_board(&kept, &name);
        assert!(label.contains("done in 10:12"), "{label}");
        assert!(page.contains("10:12, seen 3, shots 14") && !page.contains("0:0"), "{page}");
        walk_to_win(&mut Guest::start(&[&short[..], &kept].concat()));
    }
    let (label, _) = tower_on_board(&[&short[..2], &kept].concat(), "Trial");
    assert!(label.contains("done in 0:0") && !label.contains("earlier"), "{label}");
}

#[test]
fn a_win_on_a_hosts_level_after_the_host_has_gone_is_no_best_for_ones_own_of_that_name() {
    let hosts = folder_with([("mine.ron", &short_contract())]);
    let own = folder_with([("mine.ron", &short_contract().replace("Metres(1.0)", "Metres(3.0)"))]);
    let [hosts_level, own_level] = [&hosts, &own].map(|it| it.path().join("mine.ron"));
    let progress = own.path().join("progress.ron");
    let party = Party::served(&["--level", text(&hosts_level)]);
    let mut guest = [Guest::start(&["--join", &party.invite, "--progress", text(&progress)])];
    until(&mut guest, "they have joined", |all| all[0]["co_op"] == true);
    drop(party);
    until(&mut guest, "they are alone", |all| all[0]["co_op"] == false);
    walk_to_win(&mut guest[0]);
    assert!(read(&progress).contains("mine"));
    let mut player = Guest::start(&["--level", text(&own_level), "--progress", text(&progress)]);
    walk_to_win(&mut player);
    assert!(player.reads("Time") && !player.reads("Earlier best"), "{}", player["panel"]);
}

fn start_trial(folder: &TempDir) -> Guest {
    let (assets, progress) = (text(folder.path()), folder.path().join("progress.ron"));
    Guest::start(&["--assets", assets, "--level", "trial", "--progress", text(&progress)])
}

/// The debrief, after a win that takes about that long.
fn win(folder: &TempDir, seconds: u32) -> String {
    let mut player = start_trial(folder);
    player.send(json!({"frames": 30 * seconds + 1}));
    player.send(json!({"setup": {"place": [0, 0, -6]}, "frames": 3}));
    player["panel"]["text"].as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_best_still_shows_once_the_level_or_the_tuning_has_changed_and_stays_that_versions() {
    let original = short_contract();
    for (name, edited) in [
        ("levels/trial.ron", original.replace("Metres(1.0)", "Metres(3.0)")),
        ("tuning/mass_default.ron", "(sprint_speed: MetresPerSecond(30.0))".into()),
        ("tuning/comfort.ron", "(teleport: (longest: Seconds(5.0)))".into()),
    ] {
        let folder = folder_with([("levels/trial.ron", &original)]);
        win(&folder, 7);
        let path = put(&folder, name, edited);
        assert!(win(&folder, 2).starts_with("Now Earlier best Time 0:02 0:07"));
        let both = win(&folder, 4);
        assert!(both.contains("Time 0:04 0:02") && both.contains("Earlier best: 0:07"), "{both}");
        fs::remove_file(path).unwrap();
        put(&folder, "levels/trial.ron", &original);
        assert!(win(&folder, 9).starts_with("Now Best before Time 0:09 0:07"));
    }
}

#[test]
fn comments_spacing_and_personal_tuning_make_no_new_version() {
    let folder = folder_with([("levels/trial.ron", &short_contract())]);
    win(&folder, 7);
    let respelt = short_contract()
        .replace("400.0", "400")
        .replace("Goal 0", "Go there")
        .replace(", ", " /* and */ ,\r\n");
    put(&folder, "levels/trial.ron", format!("// Mine.\n{respelt}"));
    put(&folder, "guns/smg.ron", "(shot: (volume: Decibels(-20.0)))");
    put(&folder, "tuning/controllers.ron", "(dead_zone: Fraction(0.3))");
    let debrief = win(&folder, 9);
    assert!(debrief.starts_with("Now Best before Time 0:09 0:07") && !debrief.contains("Earlier"));
}

#[test]
fn tuning_that_was_changed_and_put_back_during_a_contract_counts() {
    let folder = folder_with([("levels/trial.ron", &short_contract()), ("guns/smg.ron", "()")]);
    win(&folder, 7);
    let mut player = [start_trial(&folder)];
    player[0].send(json!({}));
    for edit in ["(damage: HitPoints(900.0))", "()"] {
        player[0].events.clear();
        put(&folder, "guns/smg.ron", edit);
        until(&mut player, "it is reloaded", |all| all[0].was_told("Reloaded"));
    }
    walk_to_win(&mut player[0]);
    assert!(player[0].reads("Earlier best") && !player[0].reads("Best before"));
}

#[test]
fn a_file_of_the_second_version_opens() {
    let folder = folder_with([("progress.ron", include_str!("../samples/progress_v2.ron"))]);
    let progress = folder.path().join("progress.ron");
    let (label, _) = tower_on_board(&["--progress", text(&progress)], &real_towers_name());
    assert!(label.contains("done in 4:10"), "{label}");
}
