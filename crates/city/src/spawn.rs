//! Puts a level's solids in the world, with placements for everything else.

use bevy::prelude::*;
use parapet_core::{
    BoostRing, GameCommand, GameCommands, GrappleNode, GuardPlacement, GunPlacement, IdMint,
    LevelRules, Mirror, Pane, Pose, SupplyCrate, TargetPlacement, Wind, WorldMint, solid_box,
};

use crate::{Level, Surface};

/// The size of the crate's model.
const CRATE_SIZE: Vec3 = Vec3::new(0.6, 0.35, 0.4);

#[derive(Component, Clone, Copy, Debug)]
pub struct Block {
    pub size: Vec3,
    pub surface: Surface,
}

/// Every solid is an entity of its own with the same components, so that Rapier meets them in the
/// same order in a replay.
fn spawn_block(world: &mut World, pose: Pose, size: Vec3, surface: Surface) {
    world.spawn((Block { size, surface }, pose));
    world.spawn(solid_box(pose, size));
}

/// Nodes stand off a tower's four corners, from above its roof and on down its height.
fn corner_nodes(size: Vec3) -> impl Iterator<Item = Vec3> {
    const STAND_OFF: Vec3 = Vec3::new(1.0, 4.0, 1.0);
    const SPACING: f32 = 28.0;
    const MOST_TIERS: u8 = 3;
    let depths =
        (0..MOST_TIERS).map(|tier| f32::from(tier) * SPACING).filter(move |depth| *depth < size.y);
    depths.flat_map(move |depth| {
        let corner = size / 2.0 + STAND_OFF - Vec3::Y * depth;
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, z)| corner * Vec3::new(x, 1.0, z))
    })
}

/// Every machine in a game does this with the same text, so they agree on the ids.
pub fn spawn_level(world: &mut World, level: Level) {
    let mut ids = IdMint::for_level();
    world.insert_resource(LevelRules { start: level.start.into(), lost_below: level.lost_below.0 });
    let (panes, blocks): (Vec<_>, Vec<_>) =
        level.blocks.into_iter().partition(|entry| entry.surface == Surface::Glass);
    for entry in blocks {
        spawn_block(world, entry.pose(), entry.size.0, entry.surface);
        if entry.surface == Surface::Facade {
            world.spawn_batch(
                corner_nodes(entry.size.0).map(|at| (GrappleNode, Pose::at(entry.pose() * at))),
            );
        }
    }
    world.spawn_batch(level.nodes.iter().map(|at| (GrappleNode, Pose::at(at.0))));
    for (wind, spot) in level.winds {
        let pose = Pose::from(spot);
        world.spawn((
            Wind { size: wind.size.0, acceleration: pose.forward() * wind.strength.0 },
            pose,
        ));
    }
    world.spawn_batch(level.mirrors.iter().map(|&spot| Mirror(spot.into())));
    for (radius, spot) in level.rings {
        world.spawn((BoostRing { radius: radius.0 }, Pose::from(spot)));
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
        world.spawn((SupplyCrate, pose));
        world.spawn(solid_box(centre, CRATE_SIZE));
    }
    for (sign, spot) in level.signs {
        world.spawn((sign, Pose::from(spot)));
    }
    for entry in panes {
        world.spawn((Pane(entry.size.0), entry.pose(), ids.mint()));
    }
    for guard in level.guards {
        let route = guard.route.iter().map(|point| point.0).collect();
        let (kind, post) = (guard.kind, guard.post.into());
        world.spawn((GuardPlacement { kind, post, route, is_blind: false }, ids.mint()));
    }
    world.insert_resource(WorldMint(ids));
}

pub fn add_fixtures(
    mut commands: Commands,
    game_commands: Res<GameCommands>,
    mut ids: ResMut<WorldMint>,
) {
    for command in game_commands.iter() {
        match *command {
            GameCommand::Block { pos, size } => {
                commands.queue(move |world: &mut World| {
                    spawn_block(world, Pose::at(pos), size, Surface::White)
                });
            }
            GameCommand::Node(pos) => drop(commands.spawn((GrappleNode, Pose::at(pos)))),
            GameCommand::Guard { ref kind, pos, yaw, blind } => {
                let post = Pose::new(pos, Quat::from_rotation_y(yaw.to_radians()));
                let (kind, route) = (kind.clone(), Vec::new());
                commands.spawn((GuardPlacement { kind, post, route, is_blind: blind }, ids.mint()));
            }
            _ => {}
        }
    }
}
