//! Lessons, and the buttons that they name.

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
fn only_the_local_player_can_end_their_lessons() {
    let mut player = Player::from_start(floor_with("", LESSONS), 60.0);
    let other = parapet_core::PlayerId(2);
    player.command(GameCommand::AddCourier(other));
    player.command(GameCommand::EndLessons.for_courier(other));
    player.run(0.1);
    assert!(player.now.lesson.is_some());
    player.command(GameCommand::EndLessons);
    player.run(0.1);
    assert!(player.now.lesson.is_none());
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
