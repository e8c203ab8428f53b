//! Levels, the city round them, and its traffic.

mod checking;
mod endless;
mod kit;
mod traffic;

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_city::Block;
use parapet_core::Pose;

fn load(start: Start) -> Game {
    Game::new(start, |_| Ok(())).unwrap()
}

fn blocks_of(game: &mut Game) -> Vec<(Block, Pose)> {
    let world = game.world_mut();
    world.query::<(&Block, &Pose)>().iter(world).map(|(&block, &pose)| (block, pose)).collect()
}
