//! What `--record`, `--trace`, `--settings` and `--progress` may replace.

use super::*;

fn play(arguments: &[&str], frames: u32) {
    let mut drive = Running::start(&[&["drive"], arguments].concat());
    drive.send(json!({"frames": frames}));
    drive.end_input();
    assert!(drive.finish().success());
}

#[test]
fn an_input_is_never_written_over_however_its_path_is_spelt() {
    let level = level_text("");
    let folder = folder_with([("mine.ron", &level), ("guns/smg.ron", "()")]);
    let [mine, other, linked, gun, new] =
        ["mine.ron", "guns/../mine.ron", "linked.ron", "guns/smg.ron", "new"]
            .map(|it| folder.path().join(it));
    fs::hard_link(&mine, &linked).unwrap();
    for flag in ["--record", "--trace", "--settings", "--progress"] {
        for path in [&mine, &other, &linked] {
            assert_fails_plainly(
                &["drive", "--level", text(&mine), flag, text(path)],
                &["also the level"],
            );
        }
        assert_fails_plainly(
            &["drive", "--assets", text(folder.path()), flag, text(&gun)],
            &["of the mod"],
        );
    }
    for (first, second) in
        [("--record", "--trace"), ("--record", "--settings"), ("--settings", "--progress")]
    {
        assert_fails_plainly(&["drive", first, text(&new), second, text(&new)], &["it is also"]);
    }
    assert_eq!((read(&mine), read(&gun), new.exists()), (level, "()".into(), false));
}

#[test]
fn a_file_of_another_kind_is_refused_and_one_of_its_own_is_replaced() {
    let folder = folder_with([("notes.txt", "Buy milk.\n"), ("empty", "")]);
    let [notes, empty, recording, trace, clip] =
        ["notes.txt", "empty", "run", "trace", "clip"].map(|it| folder.path().join(it));
    fs::copy(format!("{SAMPLES}/clip_v2.jsonl"), &clip).unwrap();
    for frames in [9, 4] {
        play(&["--record", text(&recording), "--trace", text(&trace)], frames);
    }
    assert_eq!(
        (replayed(&recording)["frame"].as_u64(), read(&trace).lines().count()),
        (Some(4), 4)
    );
    for (flag, path) in [
        ("--trace", &notes),
        ("--record", &notes),
        ("--trace", &recording),
        ("--record", &trace),
        ("--record", &clip),
    ] {
        let before = read(path);
        assert_fails_plainly(&["drive", flag, text(path)], &[text(path), "not an earlier"]);
        assert_eq!(read(path), before);
    }
    let twice = ["replay", text(&recording), "--headless", "--trace", text(&recording)];
    assert_fails_plainly(&twice, &["the recording to replay"]);
    play(&["--record", text(&empty)], 2);
    assert_eq!(replayed(&empty)["frame"], 2);
}

#[test]
fn a_run_that_never_reaches_play_leaves_the_earlier_files() {
    let folder = folder_with([("broken.ron", "(version: 1)"), ("mod/guns/smg.ron", "(rate: 5)")]);
    let [level, assets, recording, trace] =
        ["broken.ron", "mod", "run", "trace"].map(|it| folder.path().join(it));
    let outputs = ["--record", text(&recording), "--trace", text(&trace)];
    play(&outputs, 5);
    let before = [read(&recording), read(&trace)];
    for start in [&["--level", text(&level)][..], &["--assets", text(&assets)], &[]] {
        let (has_started, _) = stderr_of(&[&["drive"], start, &outputs].concat());
        assert_eq!(has_started, start.is_empty());
        assert!([read(&recording), read(&trace)] == before, "{start:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_recording_that_is_being_made_is_not_taken_by_a_second_game() {
    let folder = folder_with([]);
    let path = folder.path().join("run");
    let mut first = Running::start(&["drive", "--record", text(&path)]);
    first.send(json!({"frames": 5}));
    assert_fails_plainly(&["drive", "--record", text(&path)], &["another copy"]);
    let last = first.send(json!({}));
    assert_eq!(replayed(&path), last);
}

#[test]
fn notes_or_a_level_given_as_settings_or_progress_stay_where_they_are() {
    for contents in ["Buy milk.\n".into(), level_text("")] {
        let folder = folder_with([
            ("a.txt", &contents),
            ("b.txt", &contents),
            ("trial.ron", &short_contract()),
        ]);
        let [settings, progress, level] =
            ["a.txt", "b.txt", "trial.ron"].map(|it| folder.path().join(it));
        let mut player = Guest::start(&[
            "--level",
            text(&level),
            "--settings",
            text(&settings),
            "--progress",
            text(&progress),
        ]);
        walk_to_win(&mut player);
        ["Settings", "Sound", "Mono"].into_iter().for_each(|label| player.press(label));
        assert!(player.was_told("not a settings file") && player.was_told("not a progress file"));
        assert_eq!([read(&settings), read(&progress)], [contents.clone(), contents]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}

#[test]
fn progress_that_a_power_cut_has_filled_with_zeros_is_set_aside_under_any_name() {
    let folder = folder_with([("trial.ron", &short_contract()), ("mine", &"\0".repeat(400))]);
    let [level, progress] = ["trial.ron", "mine"].map(|it| folder.path().join(it));
    walk_to_win(&mut Guest::start(&["--level", text(&level), "--progress", text(&progress)]));
    assert!(read(&progress).contains("wins: 1") && folder.path().join("mine.damaged-1").exists());
}
