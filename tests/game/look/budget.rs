//! What one eye has to draw at medium, with its shadows, from the worst place in each level.

use std::{any::TypeId, collections::HashSet, f32::consts::TAU};

use bevy::camera::visibility::{CascadesVisibleEntities, VisibleEntities};
use parapet_city::Block;
use parapet_core::level::Weather;
use parapet_core::{
    GameCommand, Pose,
    avatar::{Avatar, Skeleton},
    courier::LocalPlayer,
    guard::GuardPlacement,
};

use super::*;

const MOST_TRIANGLES: usize = 750_000;
const MOST_DRAWS: usize = 500;
/// Degrees. Few headsets are wider.
const FIELD_OF_VIEW: f32 = 110.0;
const HEADINGS: u8 = 6;
/// Eyes are tried at so many of the level's own blocks.
const PERCHES: usize = 10;

/// Triangles and draws. The renderer draws opaque copies of one mesh in one material together.
fn cost(world: &World, pass: &[Entity]) -> UVec2 {
    let (meshes, materials) =
        (world.resource::<Assets<Mesh>>(), world.resource::<Assets<StandardMaterial>>());
    let (mut triangles, mut draws) = (0, HashSet::new());
    for drawn in pass.iter().filter_map(|&entity| world.get_entity(entity).ok()) {
        let id = drawn.get::<Mesh3d>().unwrap().id();
        let Some(mesh) = meshes.get(id) else {
            continue;
        };
        triangles += mesh.indices().map_or(mesh.count_vertices(), |it| it.len()) / 3;
        let material = drawn.get::<MeshMaterial3d<StandardMaterial>>().map(|it| it.id());
        let shared =
            material.filter(|&it| materials.get(it).unwrap().alpha_mode == AlphaMode::Opaque);
        draws.insert((id, shared.ok_or(drawn.id())));
    }
    UVec2::new(triangles as u32, draws.len() as u32)
}

fn cost_of_frame(world: &mut World) -> UVec2 {
    let seen = world
        .query_filtered::<&VisibleEntities, With<WindowCamera>>()
        .single(world)
        .unwrap()
        .clone();
    let shadows = world.query::<&CascadesVisibleEntities>().single(world).unwrap().clone();
    let cascades: Vec<_> = shadows.entities.values().flatten().collect();
    assert_eq!(cascades.is_empty(), *world.resource::<Weather>() == Weather::RainyNight);
    cost(world, seen.get(TypeId::of::<Mesh3d>()))
        + cascades.iter().map(|it| cost(world, &it.entities)).sum::<UVec2>()
}

/// The start, by every third guard, over blocks all through the level, and high over it.
fn viewpoints(world: &mut World) -> Vec<Vec3> {
    let mut blocks = world.query::<(&Block, &Pose)>();
    let own = blocks.iter(world).filter(|(block, _)| !block.is_distant);
    let tops: Vec<_> = own.map(|(block, pose)| pose.pos + Vec3::Y * block.size.y / 2.0).collect();
    let middle = tops.iter().sum::<Vec3>() / tops.len() as f32;
    let mut places: Vec<_> = tops.iter().copied().step_by(tops.len().div_ceil(PERCHES)).collect();
    places.extend(
        world.query::<&GuardPlacement>().iter(world).step_by(3).map(|it| it.post.pos + Vec3::X),
    );
    places.extend([
        world.resource::<parapet_core::level::LevelRules>().start.pos,
        middle + Vec3::Y * 50.0,
    ]);
    places
}

fn assert_within_budget(level: &str) {
    let mut player = viewer(Start::new(level, None).unwrap());
    let world = player.game.world_mut();
    let mut lenses = world.query_filtered::<&mut Projection, With<WindowCamera>>();
    if let Projection::Perspective(lens) = &mut *lenses.single_mut(world).unwrap() {
        lens.fov = FIELD_OF_VIEW.to_radians();
    }
    // Three partners stand two paces ahead, so they are always in view.
    let partners = [(); 3].map(|()| world.spawn(Avatar::default()).id());
    let mut worst = UVec2::ZERO;
    for place in viewpoints(world) {
        for heading in 0..HEADINGS {
            let yaw = TAU * f32::from(heading) / f32::from(HEADINGS);
            player.controls.head.rot = Quat::from_euler(EulerRot::YXZ, yaw, -0.2, 0.0);
            player.command(GameCommand::Place(
                place + Quat::from_rotation_y(yaw) * Vec3::NEG_Z * 1.5,
            ));
            player.step_unseen();
            let world = player.game.world_mut();
            let mut own = world.query_filtered::<(&Avatar, &Skeleton), With<LocalPlayer>>();
            let body = own.single(world).map(|(avatar, bones)| (*avatar, *bones)).unwrap();
            for partner in partners {
                world.entity_mut(partner).insert(body);
            }
            player.command(GameCommand::Place(place));
            player.step_unseen();
            worst = worst.max(cost_of_frame(player.game.world_mut()));
        }
    }
    println!("{level}: {} triangles, {} draws", worst.x, worst.y);
    assert!((20_000..=MOST_TRIANGLES).contains(&(worst.x as usize)), "{} triangles", worst.x);
    assert!((20..=MOST_DRAWS).contains(&(worst.y as usize)), "{} draws", worst.y);
}

#[test]
fn the_hideout_is_within_budget() {
    assert_within_budget("hideout");
}

#[test]
fn the_rooftops_are_within_budget() {
    assert_within_budget("rooftops");
}

#[test]
fn the_tower_is_within_budget() {
    assert_within_budget("tower");
}

#[test]
fn the_skyway_is_within_budget() {
    assert_within_budget("skyway");
}

#[test]
fn a_generated_contract_is_within_budget() {
    assert_within_budget("endless-1");
}

#[test]
fn the_practice_levels_are_within_budget() {
    ["gym", "range", "rooftop", "yard"].into_iter().for_each(assert_within_budget);
}
