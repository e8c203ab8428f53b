//! Edits to the tuning while the game runs.

use super::prelude::*;

const PISTOL: &str = "guns/pistol.ron";
const WIDER: (&str, &str) =
    ("heat_to_spread", "[(Heat(0.0), Degrees(4.0)), (Heat(12.0), Degrees(10.0))]");

/// Returns what the player is told.
fn retune(shooter: &mut Shooter, path: &str, text: String) -> String {
    shooter.command(GameCommand::Retune { path: path.into(), text });
    shooter.step();
    of_type(&shooter.now.events, "notice").next().unwrap()["text"].as_str().unwrap().into()
}

#[test]
fn an_edit_takes_effect_at_once_on_the_gun_in_the_hand() {
    let mut shooter = Shooter::new("pistol");
    assert!(retune(&mut shooter, PISTOL, edited(PISTOL, &[WIDER])).contains(PISTOL));
    assert_eq!((shooter.state().spread, shooter.state().counter.rounds), (4.0, 16));
}

#[test]
fn a_faulty_edit_keeps_the_last_good_values_and_names_file_line_and_field() {
    let mut shooter = Shooter::new("pistol");
    retune(&mut shooter, PISTOL, edited(PISTOL, &[WIDER]));
    for (path, field, value) in [
        (PISTOL, "rate", "PerMinute(-5.0)"),
        (PISTOL, "range", "Seconds(3.0)"),
        (PISTOL, "damage", "HitPoints(NaN)"),
        (PISTOL, "burst_length", "2.5"),
        (PISTOL, "magazine_size", "0"),
        (PISTOL, "fire_modes", "[]"),
        (PISTOL, "fire_modes", "[sideways]"),
        (PISTOL, "model", r#""models/missing.glb""#),
        (PISTOL, "model", r#""models/crate.glb""#),
        (PISTOL, "cooldown", "HeatPerSecond[40.0]"),
        (PISTOL, "heat_per_shot", "[(Heat(5.0), Heat(1.0)), (Heat(1.0), Heat(1.0))]"),
        ("tuning/hands.ron", "capture_radius", "Metres(-1.0)"),
    ] {
        let text = edited(path, &[(field, value)]);
        let line = format!("line {},", line_of(&text, field));
        let notice = retune(&mut shooter, path, text);
        for part in [path, &line, field] {
            assert!(notice.contains(part), "`{part}` is not in: {notice}");
        }
        assert_eq!(shooter.state().spread, 4.0);
    }
    retune(&mut shooter, PISTOL, edited(PISTOL, &[]));
    assert_eq!(shooter.state().spread, 2.5);
}

#[test]
fn a_gun_whose_selected_mode_is_edited_away_fires_in_one_that_is_left() {
    let mut shooter = Shooter::new("rifle");
    shooter.tap(Action::FireMode);
    shooter.tap(Action::FireMode);
    retune(&mut shooter, "guns/rifle.ron", edited("guns/rifle.ron", &[("fire_modes", "[burst]")]));
    shooter.hold_trigger(0.5);
    assert_eq!(count(&shooter.take_events(), "shot"), 3);
}
