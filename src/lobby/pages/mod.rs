//! What the panel says and offers, for each state of the lobby.

mod contracts;
mod first_run;
mod rebinding;
mod settings;
mod together;

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{GameCommand, Mission, PlayerId, Progress, Thumb};
use parapet_menu::{Page, Panel, layout};
use parapet_mission::Pupil;
use parapet_net::{Connection, Invite, LocalGame, Request};
use serde_json::Value;

pub use rebinding::take_key;
use settings::Preferences;

use super::Lobby;
use crate::settings::GROUPS;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Home,
    Abandoning,
    /// From this one in the list.
    Contracts(usize),
    Contract(usize),
    Endless,
    /// With the first of the five digits on offer.
    Typing(u8),
    Together,
    LocalGames,
    Router,
    Partner(PlayerId),
    Removing(PlayerId),
    Leaving,
    Quitting,
    Settings,
    /// A group of them, from that one of its rows.
    Group(usize, usize),
    Presets,
    /// From that one in the list.
    Keys(usize),
    /// Waiting for the key for that one.
    Key(usize),
    Buttons,
    Button(Thumb),
    /// The steps of a first run.
    AskHeight,
    AskHand,
    AskComfort,
}

impl Place {
    fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Home | Self::AskHeight => return None,
            Self::AskHand => Self::AskHeight,
            Self::AskComfort => Self::AskHand,
            Self::Quitting | Self::Settings => Self::Home,
            Self::Group(_, 0) | Self::Presets => Self::Settings,
            Self::Keys(0) | Self::Buttons => {
                Self::Group(GROUPS.iter().position(|(title, _)| *title == "Controls")?, 0)
            }
            Self::Group(group, first) => {
                Self::Group(group, first.saturating_sub(settings::AT_ONCE))
            }
            Self::Keys(first) => Self::Keys(first.saturating_sub(rebinding::AT_ONCE)),
            Self::Key(nth) => Self::Keys(nth - nth % rebinding::AT_ONCE),
            Self::Button(_) => Self::Buttons,
            Self::Abandoning | Self::Contracts(0) | Self::Together => Self::Home,
            Self::Contracts(_) | Self::Contract(_) | Self::Endless => Self::Contracts(0),
            Self::Typing(_) => Self::Endless,
            Self::LocalGames
            | Self::Router
            | Self::Partner(_)
            | Self::Removing(_)
            | Self::Leaving => Self::Together,
        })
    }
}

#[derive(Clone)]
pub enum Choice {
    Open(Place),
    Travel(String),
    Command(GameCommand),
    DrawSeed,
    TypeSeed,
    Digit(u8),
    CopySeed,
    PasteSeed,
    Host,
    Paste,
    Join(Invite),
    Ask(LocalGame),
    Cancel,
    Copy,
    MapPort,
    Answer(Request, bool),
    GoTo(PlayerId),
    Remove(PlayerId),
    Leave,
    /// Changes settings, by name.
    Set(Vec<(&'static str, Value)>),
    SaveClip,
    Quit,
    All(Vec<Choice>),
}

struct Draft {
    title: String,
    text: String,
    /// Each with its share of a row.
    buttons: Vec<((String, f32), Choice)>,
}

impl Draft {
    fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), buttons: Vec::new() }
    }

    fn with(self, label: impl Into<String>, choice: Choice) -> Self {
        self.with_part(1.0, label, choice)
    }

    fn with_half(self, label: impl Into<String>, choice: Choice) -> Self {
        self.with_part(0.5, label, choice)
    }

    fn with_part(mut self, share: f32, label: impl Into<String>, choice: Choice) -> Self {
        self.buttons.push(((label.into(), share), choice));
        self
    }
}

impl Lobby {
    pub(super) fn choice(&self, slot: usize) -> Option<Choice> {
        if slot == layout::BACK {
            self.place.parent().map(Choice::Open)
        } else {
            self.choices.get(slot).cloned()
        }
    }
}

pub fn show(
    (mut lobby, mut panel): (ResMut<Lobby>, ResMut<Panel>),
    (me, level): (Res<PlayerId>, Res<LevelSource>),
    (connection, preferences): (Option<Res<Connection>>, Preferences),
    mission: Option<Single<(&Mission, &Progress)>>,
    pupil: Option<Single<&Pupil>>,
    mut before: Local<(bool, bool)>,
) {
    let (was_at_hand, was_open) =
        std::mem::replace(&mut *before, (panel.is_at_hand(), panel.is_open()));
    if (was_at_hand && !panel.is_at_hand()) || (was_open && !panel.is_open()) {
        lobby.turn_to(Place::Home, "");
    }

    let urgent = together::urgent(&lobby);
    let has_back = urgent.is_none() && lobby.place.parent().is_some();
    let draft = urgent.unwrap_or_else(|| {
        let contracts = &lobby.contracts;
        let draft = match lobby.place {
            Place::Home => contracts::home(
                contracts,
                level.name(),
                mission.as_deref().copied(),
                pupil.as_deref().copied(),
            ),
            Place::Abandoning => contracts::abandoning(),
            Place::Contracts(first) => contracts::list(contracts, first),
            Place::Contract(nth) => contracts::one(contracts, nth),
            Place::Endless => contracts::endless(contracts),
            Place::Typing(first) => contracts::typing(contracts, first),
            Place::Quitting => Draft::new(
                "Quit?",
                "Your settings and finished contracts are saved. One that is under way is not.",
            )
            .with("Quit", Choice::Quit),
            Place::Settings => settings::groups(&preferences),
            Place::Group(group, first) => {
                settings::group(&preferences, group, first, panel.aims().find_map(|aim| aim.slot))
            }
            Place::Presets => {
                first_run::presets("Comfort presets", &preferences, Choice::Open(Place::Settings))
            }
            Place::Keys(first) => rebinding::keys(&preferences, first),
            Place::Key(nth) => rebinding::key(nth),
            Place::Buttons => rebinding::buttons(&preferences),
            Place::Button(usual) => rebinding::button(&preferences, usual),
            Place::AskHeight => first_run::height(&preferences),
            Place::AskHand => first_run::hand(&preferences),
            Place::AskComfort => first_run::comfort(&preferences),
            _ => together::page(&mut lobby, *me, connection.as_deref()),
        };
        if lobby.status.is_empty() { draft } else { Draft { text: lobby.status.clone(), ..draft } }
    });
    let (buttons, choices) = draft.buttons.into_iter().unzip();
    lobby.choices = choices;
    panel.show(Page { title: draft.title, text: draft.text, buttons, has_back });
}
