//! The work that is left out because nobody would see it.

use std::f32::consts::TAU;

use bevy::{
    camera::{
        primitives::{Frustum, Sphere},
        visibility::CascadesVisibleEntities,
    },
    gltf::GltfMaterialName,
    light::Cascades,
};
use parapet_city::Traffic;
use parapet_core::{Side, guard::Guard, time::Clock};
use parapet_graphics::{ModelNodes, VisualOf};
use parapet_render::Eye;

use super::{frames::put_on_headset, *};
use crate::staging::floor_with;

/// Where the shown models of things with that component are. A guard's is at the world's origin.
fn shown<T: Component>(world: &mut World) -> Vec<(Entity, Vec3)> {
    let mut models =
        world.query::<(&VisualOf, &GlobalTransform, &InheritedVisibility, &ModelNodes)>();
    let shown = models.iter(world).filter(|it| it.2.get() && world.get::<T>(**it.0).is_some());
    shown.map(|it| (**it.0, it.1.translation())).collect()
}

#[test]
fn every_car_and_guard_in_view_is_shown_in_the_frame_of_a_snap_turn_and_many_others_are_not() {
    let mut player = viewer(Start::new("rooftops", None).unwrap());
    let (mut in_view, mut left_out) = ([0; 2], 0);
    for turn in 0..12_u8 {
        let (yaw, pitch) = (f32::from(turn) * TAU * 5.0 / 12.0, -0.4 * f32::from(turn % 3));
        player.controls.head.rot = Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0);
        player.step_unseen();
        let world = player.game.world_mut();
        let frustum =
            *world.query_filtered::<&Frustum, With<WindowCamera>>().single(world).unwrap();
        let is_seen =
            |at: Vec3| frustum.intersects_sphere(&Sphere { center: at.into(), radius: 2.0 }, false);
        let (cars, guards, time) =
            (shown::<Traffic>(world), shown::<Guard>(world), world.resource::<Clock>().level_time);
        let all: Vec<_> = world.query::<&Traffic>().single(world).unwrap().cars(time).collect();
        for car in all.iter().filter(|it| is_seen(it.pos)) {
            assert!(cars.iter().any(|it| it.1.distance(car.pos) < 1e-3), "{car:?}");
            in_view[0] += 1;
        }
        for (guard, state) in
            world.query::<(Entity, &Guard)>().iter(world).filter(|it| is_seen(it.1.pos))
        {
            assert!(guards.iter().any(|it| it.0 == guard), "{}", state.pos);
            in_view[1] += 1;
        }
        left_out += (all.len() - cars.len()) * 100 / all.len();
    }
    assert!(in_view[0] > 100 && in_view[1] > 10 && left_out / 12 > 50, "{in_view:?} {left_out}");
}

#[test]
fn both_eyes_have_one_shadow_map_and_casters_are_found_for_it_once() {
    let mut player = viewer(floor_with("", ""));
    put_on_headset(&mut player);
    player.run(0.05);
    let world = player.game.world_mut();
    let mut eyes = world.query::<(Entity, &Eye)>();
    let [left, right] =
        Side::BOTH.map(|side| eyes.iter(world).find(|it| it.1.0 == side).unwrap().0);
    let (maps, casters) =
        world.query::<(&Cascades, &CascadesVisibleEntities)>().single(world).unwrap();
    assert_eq!(maps.cascades[&left][0].clip_from_world, maps.cascades[&right][0].clip_from_world);
    assert_eq!(casters.entities.keys().collect::<Vec<_>>(), [&left]);
    assert!(!casters.entities[&left][0].entities.is_empty());
}

#[test]
fn a_models_part_is_one_mesh_with_all_its_triangles_but_for_what_the_game_recolours() {
    let mut player = viewer(floor_with("", ""));
    let world = player.game.world_mut();
    // Its triangles, and the names of the materials that are still apart.
    let mut contents = |model: &str| {
        let scene = world.resource::<AssetServer>().load(format!("models/{model}.glb#Scene0"));
        world.resource_scope(|world, mut scenes: Mut<Assets<WorldAsset>>| {
            let scene = &mut scenes.get_mut(&scene).unwrap().into_inner().world;
            let mut parts = scene.query::<(&Mesh3d, Option<&GltfMaterialName>)>();
            let triangles = |mesh| {
                world.resource::<Assets<Mesh>>().get(mesh).unwrap().indices().unwrap().len() / 3
            };
            let parts = parts
                .iter(scene)
                .map(|(mesh, name)| (triangles(mesh), name.map(|it| it.0.clone())));
            parts.collect::<Vec<_>>()
        })
    };
    let files = crate::staging::built_in();
    for (model, meshes, apart) in
        [("car", 1, None), ("guard", 6, Some("lamp")), ("hand_left", 2, Some("accent"))]
    {
        let (file, _) =
            crate::staging::split_glb(files.bytes(&format!("models/{model}.glb")).unwrap());
        let primitives = file["meshes"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["primitives"].as_array().unwrap());
        let corners = primitives.map(|it| {
            file["accessors"][it["indices"].as_u64().unwrap() as usize]["count"].as_u64().unwrap()
        });
        let parts = contents(model);
        assert_eq!(
            parts.iter().map(|it| it.0 as u64).sum::<u64>(),
            corners.sum::<u64>() / 3,
            "{model}"
        );
        assert_eq!(parts.len(), meshes, "{model}: {parts:?}");
        assert!(
            apart.is_none_or(|name| parts.iter().any(|it| it.1.as_deref() == Some(name))),
            "{parts:?}"
        );
    }
}
