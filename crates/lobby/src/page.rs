//! The pages of the menu, and what a button on one can do.

use parapet_core::{id::PlayerId, input::GameCommand, settings::Thumb};
use parapet_menu::layout;
use parapet_net::{Invite, JoinRequest, LocalGame};
use parapet_profile::GROUPS;
use serde_json::Value;

/// Rows of a list on one page. The last row leads to the next page.
pub const AT_ONCE: usize = layout::ROWS - 1;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MenuPage {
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

impl MenuPage {
    pub fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Home | Self::AskHeight => return None,
            Self::AskHand => Self::AskHeight,
            Self::AskComfort => Self::AskHand,
            Self::Quitting | Self::Settings => Self::Home,
            Self::Group(_, 0) | Self::Presets => Self::Settings,
            Self::Keys(0) | Self::Buttons => {
                Self::Group(GROUPS.iter().position(|(title, _)| *title == "Controls")?, 0)
            }
            Self::Group(group, first) => Self::Group(group, first.saturating_sub(AT_ONCE)),
            Self::Keys(first) => Self::Keys(first.saturating_sub(AT_ONCE)),
            Self::Key(nth) => Self::Keys(nth - nth % AT_ONCE),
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
    Open(MenuPage),
    Travel(String),
    Command(GameCommand),
    Seed(SeedChoice),
    Coop(CoopChoice),
    /// Changes settings, by name.
    Set(Vec<(&'static str, Value)>),
    SaveClip,
    Quit,
    All(Vec<Choice>),
}

/// About the endless contract's seed.
#[derive(Clone)]
pub enum SeedChoice {
    Draw,
    Type,
    Digit(u8),
    Copy,
    Paste,
}

#[derive(Clone)]
pub enum CoopChoice {
    Host,
    Paste,
    Join(Invite),
    Ask(LocalGame),
    Cancel,
    Copy,
    MapPort,
    Answer(JoinRequest, bool),
    GoTo(PlayerId),
    Remove(PlayerId),
    Leave,
}

pub struct PageBuilder {
    pub title: String,
    pub text: String,
    /// Each with its share of a row.
    pub buttons: Vec<((String, f32), Choice)>,
}

impl PageBuilder {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), buttons: Vec::new() }
    }

    pub fn with(self, label: impl Into<String>, choice: Choice) -> Self {
        self.with_part(1.0, label, choice)
    }

    pub fn with_half(self, label: impl Into<String>, choice: Choice) -> Self {
        self.with_part(0.5, label, choice)
    }

    pub fn with_part(mut self, share: f32, label: impl Into<String>, choice: Choice) -> Self {
        self.buttons.push(((label.into(), share), choice));
        self
    }
}
