//! What guards perceive, and what they do about it.

mod air;
mod data;
mod difficulty;
mod doors;
mod drone;
mod fighting;
mod geometry;
mod hearing;
mod indoors;
mod links;
mod mapping;
mod marksman;
mod noise;
mod paths;
mod pursuer;
mod radio;
mod routes;
pub mod scene;
mod searching;
mod sight;
mod soak;
mod walking;

/// What nearly every test of a guard needs.
pub mod prelude {
    pub use bevy::prelude::*;
    pub use parapet::{GuardState, Snapshot, Start};
    pub use parapet_core::{
        Action, Activity, Alert, GameCommand, Mass, Mode, Side, math::horizontal,
    };

    pub use super::scene::*;
    pub use crate::{guns::Shooter, harness::*, measure::*, staging::*};
}
