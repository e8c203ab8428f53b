//! The pages that move an action to another key or button.

use parapet_core::settings::Thumb;
use parapet_flat::Intent;
use serde_json::json;

use super::settings::Preferences;
use crate::page::{AT_ONCE, Choice, MenuPage, PageBuilder};

const SWAPS: &str = "Whatever was there takes the place that this leaves.";

/// The fire key stays, since it works the menu.
pub fn movable() -> impl Iterator<Item = (Intent, &'static str)> {
    Intent::ALL.iter().copied().filter(|(intent, _)| *intent != Intent::Fire)
}

pub fn keys(preferences: &Preferences, first: usize) -> PageBuilder {
    let mut page = PageBuilder::new("Keys", "Choose an action, and then press its new key.");
    for (nth, (intent, does)) in movable().enumerate().skip(first).take(AT_ONCE) {
        let key = preferences.bindings.as_ref().map(|it| it.name_of(intent, &preferences.settings));
        page = page
            .with(format!("{does}: {}", key.unwrap_or_default()), Choice::Open(MenuPage::Key(nth)));
    }
    page = page.with_half("Reset all keys", Choice::Set(vec![("keys", json!([]))]));
    match movable().count() > first + AT_ONCE {
        true => page.with_half("More...", Choice::Open(MenuPage::Keys(first + AT_ONCE))),
        false => page,
    }
}

pub fn key(nth: usize) -> PageBuilder {
    let does = movable().nth(nth).map_or("", |(_, does)| does);
    PageBuilder::new("Press a key", format!("For: {does}.\n\nA mouse button will do too. {SWAPS}"))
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

pub fn buttons(preferences: &Preferences) -> PageBuilder {
    let text = "Choose an action to move. While a hand has no gun, its magazine button picks the fire mode, or places a marker.";
    Thumb::ALL.iter().fold(PageBuilder::new("Buttons", text), |page, &usual| {
        let place = preferences.thumbs.of(preferences.settings.buttons.place_of(usual));
        page.with(format!("{}: {place}", work_of(usual)), Choice::Open(MenuPage::Button(usual)))
    })
}

pub fn button(preferences: &Preferences, usual: Thumb) -> PageBuilder {
    let page = PageBuilder::new(work_of(usual), format!("Choose its button. {SWAPS}"));
    Thumb::ALL.iter().fold(page, |page, &place| {
        let moved = preferences.settings.buttons.rebound(usual, place, Thumb::ALL.iter().copied());
        let choice =
            vec![Choice::Set(vec![("buttons", json!(moved))]), Choice::Open(MenuPage::Buttons)];
        page.with(preferences.thumbs.of(place), Choice::All(choice))
    })
}
