//! Climbing: the body hangs from the hand that last took a hold, and moves so that the hand stays put.

mod detour;
mod fling;
pub mod hang;
mod stick;
mod swing;
mod top_out;
mod zip;

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    grip::{Graspable, Grip},
    math::Side,
};

use super::{ledge::PullUp, vault::Vault};
use crate::mover::Moving;
use hang::Hang;

/// The moves in which the hands, and not gravity, have the body.
#[derive(Component, Clone, Copy, Default)]
pub enum Climb {
    #[default]
    None,
    Hanging(Hang),
    PullingUp(PullUp),
    Vaulting(Vault),
}

impl Climb {
    pub fn is_active(self) -> bool {
        !matches!(self, Self::None)
    }

    pub fn is_hanging(self) -> bool {
        matches!(self, Self::Hanging(_))
    }

    pub fn mode(self) -> Option<Mode> {
        match self {
            Self::None => None,
            Self::Hanging(hang) if hang.zip.is_some() => Some(Mode::Zip),
            Self::Hanging(_) => Some(Mode::Climb),
            Self::PullingUp(_) => Some(Mode::Wall),
            Self::Vaulting(_) => Some(Mode::Vault),
        }
    }

    /// Takes both hands off their holds, for another move.
    pub fn let_go(&mut self, moving: &mut Moving) {
        for side in Side::BOTH {
            if bears_weight(&moving.me.grips[side]) {
                moving.me.grips[side].held = None;
            }
        }
        *self = Self::None;
    }
}

fn bears_weight(grip: &Grip) -> bool {
    matches!(grip.what(), Some(Graspable::Hold(_) | Graspable::Partner { bears: true, .. }))
}
