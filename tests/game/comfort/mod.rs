//! Settings, the pause, and the menus that lead to them.

mod file;
mod handling;
mod keys;
mod menus;
mod moving;
mod pausing;

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Settings, Side};

use crate::{harness::*, measure::*};

fn player_with(change: impl FnOnce(&mut Settings)) -> Player {
    let mut player = Player::new();
    player.set(change);
    player.run(0.1);
    player
}
