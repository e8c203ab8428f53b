//! Lessons, and the buttons that they name.

use parapet_xr::InteractionProfiles;

use super::*;
use crate::flat::keyboard::Keyboard;

const LESSONS: &str = r#"lessons: [
    (headset: "Duck.", at: Xyz(0.0, 2.0, -3.0), cues: [dash]),
    (headset: "Press {jump}.", flat: "Press {jump}, then {move}.", at: Xyz(0.0, 2.0, -3.0),
        cues: [jump], then_at: (Xyz(0.0, 0.0, -4.0), Metres(1.0))),
],"#;

#[test]
fn a_lesson_ends_when_it_has_been_done_and_not_by_what_was_done_before_it() {
    let mut player = Player::from_start(floor_with("", LESSONS), 60.0);
    let number = |player: &Player| player.now.lesson.as_ref().map(|lesson| lesson.number);
    player.tap(Action::Jump);
    player.run(2.0);
    assert_eq!(number(&player), Some(1));
    player.tap(Action::Dash);
    player.run(1.0);
    player.walk_to(Vec3::NEG_Z * 4.0);
    assert_eq!(number(&player), Some(2));
    player.tap(Action::Jump);
    assert_eq!((number(&player), count(&player.take_events(), "lesson")), (None, 2));
}

#[test]
fn at_a_keyboard_a_lesson_names_the_keys_as_they_are_bound() {
    let mut start = floor_with("", LESSONS);
    let rebound = built_in()
        .text("bindings/keyboard.ron")
        .unwrap()
        .replace("(Space, hold(jump))", "(KeyK, hold(jump))");
    start.files.insert("bindings/keyboard.ron", rebound.into_bytes());
    assert_eq!(
        Keyboard::new(start, 60.0).now.lesson.as_ref().unwrap().words,
        "Press [K], then [W A S D]."
    );
}

#[test]
fn each_controller_has_its_own_names_for_either_hand() {
    let profiles: InteractionProfiles = built_in().ron("bindings/controllers.ron").unwrap();
    for (profile, main, names) in [
        ("oculus/touch_controller", Side::Right, "[right A] [left X] [right B] [left stick]"),
        ("oculus/touch_controller", Side::Left, "[left X] [right A] [left Y] [right stick]"),
        ("valve/index_controller", Side::Right, "[right A] [left A] [right B] [left stick]"),
        (
            "htc/vive_controller",
            Side::Right,
            "[right pad middle] [left pad middle] [right menu button] [left pad]",
        ),
        (
            "microsoft/motion_controller",
            Side::Right,
            "[right pad bottom] [left pad bottom] [right pad top] [left stick]",
        ),
    ] {
        let settings = parapet_core::Settings { left_handed: main == Side::Left, ..default() };
        let (buttons, _) =
            profiles.button_names(&format!("/interaction_profiles/{profile}"), &settings).unwrap();
        assert_eq!(buttons.fill_in("{jump} {glide} {reload} {move}"), names);
    }
}
