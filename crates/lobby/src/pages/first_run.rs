//! What a new player is asked: how they will play, with which hand, and how gently.

use parapet_core::input::GameCommand;
use serde_json::Value;

use super::settings::Preferences;
use crate::page::{Choice, MenuPage, PageBuilder};

/// Metres, for a seated player until they set their own.
const USUAL_EYE_HEIGHT: f64 = 1.65;

pub fn height(preferences: &Preferences) -> PageBuilder {
    if !preferences.is_in_headset() {
        let text =
            "Move the mouse to aim at a button, and click. Two questions, and then the city.";
        return PageBuilder::new("Welcome, courier", text)
            .with("Begin", Choice::Open(MenuPage::AskHand));
    }
    let measure = |eyes: Value| {
        Choice::All(vec![
            Choice::Set(vec![("seated_eye_height", eyes)]),
            Choice::Command(GameCommand::Measure),
            Choice::Open(MenuPage::AskHand),
        ])
    };
    let text = "Stand or sit as you mean to play, and look ahead. Then point at your answer and pull the trigger, and your height is measured.";
    PageBuilder::new("Welcome, courier", text)
        .with("I am standing", measure(Value::Null))
        .with("I am sitting", measure(USUAL_EYE_HEIGHT.into()))
}

pub fn hand(preferences: &Preferences) -> PageBuilder {
    let choose = |is_left: bool| {
        Choice::All(vec![
            Choice::Set(vec![("left_handed", is_left.into())]),
            Choice::Open(MenuPage::AskComfort),
        ])
    };
    let mut text = String::from("Which hand holds your gun?");
    if preferences.is_in_headset() {
        let height = preferences.stance.build.eye_height;
        text = format!(
            "In the city, your eyes are at {height:.2} m. Go back if that is wrong.\n\n{text}"
        );
    }
    PageBuilder::new("Your main hand", text)
        .with_half("Left", choose(true))
        .with_half("Right", choose(false))
}

pub fn comfort(preferences: &Preferences) -> PageBuilder {
    presets("Comfort", preferences, Choice::Command(GameCommand::CloseMenu))
}

pub fn presets(title: &str, preferences: &Preferences, then: Choice) -> PageBuilder {
    let preset = |is_gentle: bool, is_smooth: bool, vignette: f64, camera_motion: f64| {
        let changes = vec![
            ("teleport", (is_gentle && preferences.is_in_headset()).into()),
            ("game_speed", if is_gentle { 0.8 } else { 1.0 }.into()),
            ("fling", if is_gentle { 0.0 } else { 1.0 }.into()),
            ("swing", (!is_gentle).into()),
            ("zip_speed", if is_gentle { 5.0 } else { 12.0 }.into()),
            ("auto_vault", (!is_gentle).into()),
            ("smooth_turn", is_smooth.into()),
            ("vignette", vignette.into()),
            ("camera_motion", camera_motion.into()),
        ];
        Choice::All(vec![Choice::Set(changes), then.clone()])
    };
    let (text, [gentle, standard, intense]) = match preferences.is_in_headset() {
        true => (
            "You will run, jump and glide. If you are new to VR, start gently, and stop if you feel unwell. The menu can change all of this: hold the walking stick pressed in, or look at your wrist and touch it.",
            [
                "Gentle: teleport, slower, narrow view",
                "Standard: snap turns, some vignette",
                "Intense: smooth turns, no vignette",
            ],
        ),
        false => (
            "The menu can change all of this. Escape opens it.",
            [
                "Gentle: slower, and a steady camera",
                "Standard: some camera motion",
                "Intense: full camera motion",
            ],
        ),
    };
    PageBuilder::new(title, text)
        .with(gentle, preset(true, false, 1.0, 0.0))
        .with(standard, preset(false, false, 0.7, 0.6))
        .with(intense, preset(false, true, 0.0, 1.0))
}
