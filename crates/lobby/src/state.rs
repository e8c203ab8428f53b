//! Where the player is in the menu.

use std::{path::PathBuf, thread::JoinHandle};

use bevy::prelude::*;
use parapet_net::LocalGames;
use parapet_storage::WriteError;

use crate::{
    contracts::Contracts,
    page::{Choice, MenuPage},
};

/// The level where the game opens.
pub const HIDEOUT: &str = "hideout";

#[derive(Resource, Default)]
pub struct Lobby {
    pub current: MenuPage,
    /// What came of the last choice.
    pub status: String,
    /// What each button on the panel does.
    pub choices: Vec<Choice>,
    pub contracts: Contracts,
    /// While the list is on the panel.
    pub local_games: Option<LocalGames>,
    /// The last two minutes, on their way to a file.
    pub saving: Option<JoinHandle<Result<PathBuf, WriteError>>>,
}

impl Lobby {
    pub fn turn_to(&mut self, page: MenuPage, status: impl Into<String>) {
        (self.current, self.status, self.local_games) = (page, status.into(), None);
    }

    pub fn choice(&self, slot: usize) -> Option<Choice> {
        match slot {
            parapet_menu::layout::BACK => self.current.parent().map(Choice::Open),
            _ => self.choices.get(slot).cloned(),
        }
    }
}
