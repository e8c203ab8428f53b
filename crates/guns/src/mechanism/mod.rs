//! A gun as a machine: chamber, action, magazine well, trigger, recoil and heat.

mod alignment;
pub mod assist;
pub mod counter;
pub mod handle;
pub mod heat;
pub mod insert;
pub mod parts;
pub mod trigger;
pub mod well;

use bevy::prelude::*;
use parapet_core::{courier::CourierIndex, item::Ownership};

use crate::state::gun::Gun;

/// Each gun is run once in a step, by one courier. One that nobody here has had is the first's.
pub fn assign_operators(couriers: Res<CourierIndex>, mut guns: Query<(&mut Gun, &Ownership)>) {
    let first = couriers.iter().next().map(|(player, _)| player);
    for (mut gun, ownership) in &mut guns {
        let owner = ownership.owner().filter(|&owner| couriers.contains(owner));
        gun.operator = owner.or(gun.operator).or(first);
    }
}
