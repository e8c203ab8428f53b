//! The models of the game's entities: couriers, guards, guns, cars and props.

mod cable;
mod cars;
mod cloak;
mod couriers;
mod dormant;
mod fingers;
mod fixtures;
mod gear;
pub(crate) mod glass;
mod guards;
mod guns;
mod humanoid;
mod lasers;
mod mechanisms;
mod nodes_and_rings;
mod props;
pub(crate) mod security;
mod sights;
mod stretch;
mod teleport;

use bevy::prelude::*;

pub use couriers::{CourierPart, accent_of};
pub use guards::{AlertMaterials, colour_of};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        nodes_and_rings::plugin,
        (cable::plugin, dormant::plugin, mechanisms::plugin, security::plugin, cloak::plugin),
        cars::plugin,
        fixtures::plugin,
        gear::plugin,
        couriers::plugin,
        humanoid::plugin,
        fingers::plugin,
        glass::plugin,
        guards::plugin,
        guns::plugin,
        lasers::plugin,
        props::plugin,
        sights::plugin,
        teleport::plugin,
    ));
}
