//! Puts a level's solids in the world, with placements for everything else.

use bevy::prelude::*;
use parapet_core::{
    guard::GuardPlacement,
    id::{IdAllocator, LevelIds},
    input::{GameCommand, GameCommands},
    level::{
        BoostRing, GrappleNode, GunPlacement, LevelRules, MenuBoard, Mirror, Outlines, Pane,
        PlacedThings, SupplyCrate, TargetPlacement, Wind,
    },
    math::Pose,
    mission::{Console, Cradle, Goal, Lessons, Mission},
    physics::{SOLID, static_box},
    time::Clock,
};

use crate::{
    exit::Door,
    level::{Level, Sockets},
    scenery::{Block, Scenery, Surface, Trim},
    security::{has_alarm, install_alarm, spawn_devices},
};

/// The sizes of their models.
const CRATE_SIZE: Vec3 = Vec3::new(0.6, 0.35, 0.4);
const CONSOLE_SIZE: Vec3 = Vec3::new(0.5, 1.0, 0.35);
/// Shallower than its model, so that a hand gets to the ports.
const TERMINAL_SIZE: Vec3 = Vec3::new(0.5, 1.66, 0.08);
const CRADLE_SIZE: Vec3 = Vec3::new(0.5, 0.85, 0.5);

/// Every solid is an entity of its own with the same components, so that Rapier meets them in the
/// same order in a replay.
fn spawn_block(world: &mut World, block: Block, pose: Pose) {
    world.spawn((block, pose));
    world.spawn(static_box(pose, block.size, SOLID));
}

fn spawn_prop(world: &mut World, prop: impl Bundle, base: Pose, size: Vec3) {
    world.spawn((prop, base));
    world.spawn(static_box(base * Pose::at(Vec3::Y * size.y / 2.0), size, SOLID));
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
    let Level { source, file: level, mut scenery, traffic, outlines, sockets, lamps } = level;
    let has_alarm = has_alarm(&level);
    spawn_devices(world, &level, &lamps);
    let (mut ids, start) = (IdAllocator::for_level(), level.start.into());
    world.insert_resource(LevelRules { start, checkpoint: start, lost_below: level.lost_below.0 });
    world.insert_resource(source);
    world.insert_resource(level.weather);
    world.resource_mut::<Clock>().level_time = 0.0;
    world.insert_resource(outlines);
    world.insert_resource(PlacedThings::default());
    let things = std::mem::take(&mut scenery.things);
    let panes = spawn_scenery(world, scenery);
    world.spawn_batch(traffic);
    world.spawn_batch(level.board.map(|spot| (MenuBoard, Pose::from(spot))));
    world.spawn_batch(level.doors.into_iter().map(|(to, spot)| (Door::to(to), Pose::from(spot))));
    if !level.lessons.is_empty() {
        world.spawn(Lessons(level.lessons));
    }
    if let Some(mission) = level.mission {
        spawn_mission(world, mission, &sockets);
    }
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
            gun_id: ids.allocate(),
            magazine_id: ids.allocate(),
        });
    }
    for (kind, spot) in level.targets {
        world.spawn((TargetPlacement(kind), Pose::from(spot), ids.allocate()));
    }
    for pose in level.crates.into_iter().map(Pose::from) {
        spawn_prop(world, SupplyCrate, pose, CRATE_SIZE);
    }
    for (pane, pose) in panes {
        world.spawn((Pane(pane.size), pose, ids.allocate()));
    }
    for guard in level.guards {
        world.spawn((guard.placement(), ids.allocate()));
    }
    for placement in level.mechanisms {
        world.spawn((Pose::from(placement.spot), placement, ids.allocate()));
    }
    for (name, pose) in things {
        PlacedThings::place(world, ids.allocate(), name, pose);
    }
    install_alarm(world, level.alarm.or_else(|| has_alarm.then(default)), &mut ids);
    world.insert_resource(LevelIds(ids));
}

/// Returns the panes of glass, which need ids.
fn spawn_scenery(world: &mut World, scenery: Scenery) -> Vec<(Block, Pose)> {
    let (panes, blocks): (_, Vec<_>) =
        scenery.blocks.into_iter().partition(|(block, _)| block.surface == Surface::Glass);
    for (block, pose) in blocks {
        spawn_block(world, block, pose);
        if block.surface.is_tower() {
            // A batch must have an exact length: when Bevy 0.19 frees the ids that it did not
            // need, it can hand one out twice.
            let nodes: Vec<_> =
                corner_nodes(block.size).map(|at| (GrappleNode, Pose::at(pose * at))).collect();
            world.spawn_batch(nodes);
        }
    }
    world.spawn_batch(scenery.nodes.into_iter().map(|at| (GrappleNode, Pose::at(at))));
    world.spawn_batch(scenery.signs);
    world.spawn(Trim(scenery.trim));
    panes
}

fn spawn_mission(world: &mut World, mission: Mission, &Sockets { pad, rest, ports }: &Sockets) {
    for (objective, goal) in mission.objectives.iter().map(|it| &it.goal).enumerate() {
        match goal {
            Goal::Work { consoles, .. } => {
                for (index, base) in consoles.iter().copied().map(Pose::from).enumerate() {
                    spawn_prop(
                        world,
                        Console { objective, index, pad: base * pad.pos, ports: None, work: None },
                        base,
                        CONSOLE_SIZE,
                    );
                }
            }
            Goal::Patch { terminals, .. } => {
                for (index, base) in terminals.iter().copied().map(Pose::from).enumerate() {
                    // Across and back, and from another corner on each.
                    let mut ports = [0, 3, 1, 2].map(|nth| base * ports[nth]);
                    ports.rotate_left((objective + index) % Console::PORTS);
                    let terminal = Console {
                        objective,
                        index,
                        pad: ports[0].pos,
                        ports: Some(ports),
                        work: None,
                    };
                    spawn_prop(world, terminal, base, TERMINAL_SIZE);
                }
            }
            &Goal::Take(spot) => spawn_prop(
                world,
                Cradle { rest: Pose::from(spot) * rest },
                spot.into(),
                CRADLE_SIZE,
            ),
            _ => {}
        }
    }
    world.spawn(mission);
}

pub fn add_fixtures(
    mut commands: Commands,
    game_commands: Res<GameCommands>,
    mut ids: ResMut<LevelIds>,
) {
    for command in game_commands.iter() {
        match *command {
            GameCommand::Block { pos, size } => {
                commands.queue(move |world: &mut World| {
                    let (block, pose) = (Block::new(size, Surface::White), Pose::at(pos));
                    block
                        .outline(pose)
                        .into_iter()
                        .for_each(|it| world.resource_mut::<Outlines>().add(it));
                    spawn_block(world, block, pose)
                });
            }
            GameCommand::Node(pos) => drop(commands.spawn((GrappleNode, Pose::at(pos)))),
            GameCommand::Guard { ref kind, pos, yaw, blind } => {
                let post = Pose::new(pos, Quat::from_rotation_y(yaw.to_radians()));
                let (kind, route) = (kind.clone(), Vec::new());
                commands
                    .spawn((GuardPlacement { kind, post, route, is_blind: blind }, ids.allocate()));
            }
            _ => {}
        }
    }
}
