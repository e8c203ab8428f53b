//! The pages that move an action to another key or button.

use bevy::prelude::*;
use parapet_core::{Key, Settings, Thumb};
use parapet_flat::{Bindings, Intent};
use parapet_menu::layout;
use serde_json::json;

use super::{Choice, Draft, Lobby, Place, Preferences};

pub const AT_ONCE: usize = layout::ROWS - 1;
const SWAPS: &str = "Whatever was there takes the place that this leaves.";

/// The fire key stays, since it works the menu.
fn movable() -> impl Iterator<Item = (Intent, &'static str)> {
    Intent::ALL.iter().copied().filter(|(intent, _)| *intent != Intent::Fire)
}

pub fn keys(preferences: &Preferences, first: usize) -> Draft {
    let mut draft = Draft::new("Keys", "Choose an action, and then press its new key.");
    for (nth, (intent, does)) in movable().enumerate().skip(first).take(AT_ONCE) {
        let key = preferences.bindings.as_ref().map(|it| it.name_of(intent, &preferences.settings));
        draft = draft
            .with(format!("{does}: {}", key.unwrap_or_default()), Choice::Open(Place::Key(nth)));
    }
    draft = draft.with_half("Reset all keys", Choice::Set(vec![("keys", json!([]))]));
    match movable().count() > first + AT_ONCE {
        true => draft.with_half("More...", Choice::Open(Place::Keys(first + AT_ONCE))),
        false => draft,
    }
}

pub fn key(nth: usize) -> Draft {
    let does = movable().nth(nth).map_or("", |(_, does)| does);
    Draft::new("Press a key", format!("For: {does}.\n\nA mouse button will do too. {SWAPS}"))
}

pub fn take_key(
    (keys, mouse): (If<Res<ButtonInput<KeyCode>>>, If<Res<ButtonInput<MouseButton>>>),
    (bindings, settings): (If<Res<Bindings>>, Res<Settings>),
    mut lobby: ResMut<Lobby>,
) {
    let Place::Key(nth) = lobby.place else {
        return;
    };
    let list = Place::Keys(nth - nth % AT_ONCE);
    if keys.just_pressed(KeyCode::Escape) {
        return lobby.turn_to(list, "");
    }
    let reserved = bindings.usual_key(Intent::Fire).map(|it| settings.keys.place_of(it));
    let pressed = keys.get_just_pressed().map(|&key| Key::Key(key));
    let mut pressed = pressed.chain(mouse.get_just_pressed().map(|&button| Key::Mouse(button)));
    let usual = movable().nth(nth).and_then(|(intent, _)| bindings.usual_key(intent));
    if let Some((usual, key)) = usual.zip(pressed.find(|key| reserved != Some(*key))) {
        let moved = settings.keys.rebound(usual, key, bindings.usual().map(|(key, _)| key));
        lobby.set(&settings, vec![("keys", json!(moved))]);
        lobby.turn_to(list, "");
    }
}

fn work_of(usual: Thumb) -> &'static str {
    match usual {
        Thumb::TurningLower => "Jump",
        Thumb::TurningUpper => "Magazine, turning hand",
        Thumb::TurningStick => "Next mass",
        Thumb::MovingLower => "Glide",
        Thumb::MovingUpper => "Magazine, moving hand",
        Thumb::MovingStick => "Sprint",
    }
}

pub fn buttons(preferences: &Preferences) -> Draft {
    let text = "Choose an action to move. While a hand has no gun, its magazine button picks the fire mode, or places a marker.";
    Thumb::ALL.iter().fold(Draft::new("Buttons", text), |draft, &usual| {
        let place = preferences.thumbs.of(preferences.settings.buttons.place_of(usual));
        draft.with(format!("{}: {place}", work_of(usual)), Choice::Open(Place::Button(usual)))
    })
}

pub fn button(preferences: &Preferences, usual: Thumb) -> Draft {
    let draft = Draft::new(work_of(usual), format!("Choose its button. {SWAPS}"));
    Thumb::ALL.iter().fold(draft, |draft, &place| {
        let moved = preferences.settings.buttons.rebound(usual, place, Thumb::ALL.iter().copied());
        let choice =
            vec![Choice::Set(vec![("buttons", json!(moved))]), Choice::Open(Place::Buttons)];
        draft.with(preferences.thumbs.of(place), Choice::All(choice))
    })
}
