//! Hands and guns, worked as a player in a headset works them.

mod arsenal;
mod chamber;
mod cone;
mod curved_well;
mod ejection;
mod feedback;
mod fire_modes;
mod gestures;
mod grips;
mod heat;
mod holding;
mod impulses;
mod insertion;
mod litter;
mod random_handling;
mod recoil;
mod reloading;
mod retuning;
pub mod shooter;
mod sights;
mod supply;
mod throwing;
mod two_hands;
mod walls;

pub use shooter::{GUNS, Shooter};

/// What nearly every test of a gun needs.
mod prelude {
    pub use bevy::prelude::*;
    pub use parapet_core::{Action, GameCommand, Id, Pose, Side, Socket};

    pub use super::{
        gestures::{CLEAR, OVERSHOOT},
        shooter::*,
    };
    pub use crate::{harness::*, measure::*, staging::*};
}
