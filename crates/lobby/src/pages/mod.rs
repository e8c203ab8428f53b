//! What the panel says and offers, for each state of the lobby.

mod contracts;
mod first_run;
mod rebinding;
mod settings;
mod together;

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{
    courier::LocalPlayer,
    id::PlayerId,
    mission::{Mission, Progress},
};
use parapet_menu::{Page, Panel};
use parapet_mission::TutorialState;
use parapet_net::Connection;
use parapet_profile::Profile;
use parapet_session::Session;

use crate::{
    page::{Choice, MenuPage, PageBuilder},
    state::Lobby,
};
use settings::Preferences;

pub use rebinding::movable;

pub fn show(
    (mut lobby, mut panel): (ResMut<Lobby>, ResMut<Panel>),
    (me, level): (Single<&PlayerId, With<LocalPlayer>>, Res<LevelSource>),
    (profile, session): (Res<Profile>, Res<Session>),
    (connection, preferences): (Option<Res<Connection>>, Preferences),
    mission: Option<Single<(&Mission, &Progress)>>,
    tutorial: Option<Single<&TutorialState>>,
    mut before: Local<(bool, bool)>,
) {
    let (was_at_hand, was_open) =
        std::mem::replace(&mut *before, (panel.is_at_hand(), panel.is_open()));
    if (was_at_hand && !panel.is_at_hand()) || (was_open && !panel.is_open()) {
        lobby.turn_to(MenuPage::Home, "");
    }

    let urgent = together::urgent(&session);
    let has_back = urgent.is_none() && lobby.current.parent().is_some();
    let page = urgent.unwrap_or_else(|| {
        let contracts = &lobby.contracts;
        let page = match lobby.current {
            MenuPage::Home => contracts::home(
                profile.bests_before,
                level.name(),
                mission.as_deref().copied(),
                tutorial.as_deref().copied(),
            ),
            MenuPage::Abandoning => contracts::abandoning(),
            MenuPage::Contracts(first) => contracts::list(contracts, first),
            MenuPage::Contract(nth) => contracts::one(contracts, nth),
            MenuPage::Endless => contracts::endless(contracts),
            MenuPage::Typing(first) => contracts::typing(contracts, first),
            MenuPage::Quitting => PageBuilder::new(
                "Quit?",
                "Your settings and finished contracts are saved. One that is under way is not.",
            )
            .with("Quit", Choice::Quit),
            MenuPage::Settings => settings::groups(&preferences),
            MenuPage::Group(group, first) => {
                settings::group(&preferences, group, first, panel.aims().find_map(|aim| aim.slot))
            }
            MenuPage::Presets => first_run::presets(
                "Comfort presets",
                &preferences,
                Choice::Open(MenuPage::Settings),
            ),
            MenuPage::Keys(first) => rebinding::keys(&preferences, first),
            MenuPage::Key(nth) => rebinding::key(nth),
            MenuPage::Buttons => rebinding::buttons(&preferences),
            MenuPage::Button(usual) => rebinding::button(&preferences, usual),
            MenuPage::AskHeight => first_run::height(&preferences),
            MenuPage::AskHand => first_run::hand(&preferences),
            MenuPage::AskComfort => first_run::comfort(&preferences),
            _ => together::page(&mut lobby, **me, connection.as_deref(), (&profile, &session)),
        };
        if lobby.status.is_empty() {
            page
        } else {
            PageBuilder { text: lobby.status.clone(), ..page }
        }
    });
    let (buttons, choices) = page.buttons.into_iter().unzip();
    lobby.choices = choices;
    panel.show(Page { title: page.title, text: page.text, buttons, has_back });
}
