//! What the panel says and offers, for each state of the lobby.

mod contracts;
mod together;

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{GameCommand, Mission, PlayerId, Progress};
use parapet_menu::{Page, Panel, layout};
use parapet_mission::Pupil;
use parapet_net::{Connection, Invite, LocalGame, Request};

use super::Lobby;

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
}

impl Place {
    fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Home => return None,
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
}

struct Draft {
    title: String,
    text: String,
    buttons: Vec<(String, Choice)>,
}

impl Draft {
    fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), buttons: Vec::new() }
    }

    fn with(mut self, label: impl Into<String>, choice: Choice) -> Self {
        self.buttons.push((label.into(), choice));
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
    connection: Option<Res<Connection>>,
    mission: Option<Single<(&Mission, &Progress)>>,
    pupil: Option<Single<&Pupil>>,
    mut was_at_hand: Local<bool>,
) {
    if std::mem::replace(&mut *was_at_hand, panel.is_at_hand()) && !panel.is_at_hand() {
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
            _ => together::page(&mut lobby, *me, connection.as_deref()),
        };
        if lobby.status.is_empty() { draft } else { Draft { text: lobby.status.clone(), ..draft } }
    });
    let (buttons, choices) = draft.buttons.into_iter().unzip();
    lobby.choices = choices;
    panel.show(Page { title: draft.title, text: draft.text, buttons, has_back });
}
