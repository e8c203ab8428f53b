//! The players whom this app simulates. A person, a script and a bot differ only in what writes
//! their [`Controls`].

mod body;
mod party;
mod query;
mod spawn;

pub use body::{
    Body, Measured, Origin, Relocate, SafeRoof, SpawnSlot, Stance, Velocity, WantedVelocity,
};
pub use party::{CourierApp, Party};
pub use query::{Courier, CourierIndex, Couriers, LocalPlayer, LocalSettings};
pub(crate) use spawn::add_courier;
pub use spawn::{MOST_COURIERS, check_new_courier, spawn_local_player};

use bevy::prelude::*;

use crate::{
    input::{Controls, Input, Toggles, Tracking},
    settings::Settings,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<CourierIndex>()
        .keep_across_levels::<Controls>()
        .keep_across_levels::<Input>()
        .keep_across_levels::<Settings>()
        .keep_across_levels::<Toggles>()
        .keep_across_levels::<Tracking>()
        .add_message::<Measured>()
        .add_message::<Relocate>();
}
