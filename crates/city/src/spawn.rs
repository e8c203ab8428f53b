//! Puts a level's solids in the world, with placements for everything else.

use bevy::prelude::*;
use parapet_core::{
    GameCommand, GameCommands, GunPlacement, IdMint, LevelRules, Pose, SupplyCrate,
    TargetPlacement, solid_box,
};

use crate::{Level, Surface};

/// The size of the crate's model.
const CRATE_SIZE: Vec3 = Vec3::new(0.6, 0.35, 0.4);

#[derive(Component, Clone, Copy, Debug)]
pub struct Block {
    pub size: Vec3,
    pub surface: Surface,
}

fn block(pose: Pose, size: Vec3, surface: Surface) -> impl Bundle {
    (Block { size, surface }, pose, solid_box(pose, size))
}

/// Every machine in a game does this with the same text, so they agree on the ids.
pub fn spawn_level(world: &mut World, level: Level) {
    let mut ids = IdMint::for_level();
    world.insert_resource(LevelRules { start: level.start.into(), lost_below: level.lost_below.0 });
    for entry in level.blocks {
        world.spawn(block(entry.pose(), entry.size.0, entry.surface));
    }
    for (gun, spot) in level.guns {
        world.spawn(GunPlacement {
            gun,
            pose: spot.into(),
            gun_id: ids.mint(),
            magazine_id: ids.mint(),
        });
    }
    for (kind, spot) in level.targets {
        world.spawn((TargetPlacement(kind), Pose::from(spot), ids.mint()));
    }
    for pose in level.crates.into_iter().map(Pose::from) {
        let centre = pose * Pose::at(Vec3::Y * CRATE_SIZE.y / 2.0);
        world.spawn((SupplyCrate, pose, solid_box(centre, CRATE_SIZE)));
    }
    for (sign, spot) in level.signs {
        world.spawn((sign, Pose::from(spot)));
    }
}

pub fn obey_block(mut commands: Commands, game_commands: Res<GameCommands>) {
    for command in game_commands.iter() {
        if let GameCommand::Block { pos, size } = *command {
            commands.spawn(block(Pose::at(pos), size, Surface::White));
        }
    }
}
