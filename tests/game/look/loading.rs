//! What is seen while a level loads.

use std::any::TypeId;

use bevy::camera::visibility::VisibleEntities;
use parapet_core::{GameCommand, settings::Graphics};

use super::*;

pub fn triangles_in_view(player: &mut Player) -> usize {
    let world = player.game.world_mut();
    let mut cameras = world.query_filtered::<&VisibleEntities, With<WindowCamera>>();
    let seen = cameras.single(world).unwrap().get(TypeId::of::<Mesh3d>());
    let meshes = seen
        .iter()
        .filter_map(|&entity| world.resource::<Assets<Mesh>>().get(world.get::<Mesh3d>(entity)?));
    meshes.map(|mesh| mesh.indices().map_or(mesh.count_vertices(), |it| it.len()) / 3).sum()
}

#[test]
fn a_level_is_hidden_until_all_of_it_can_be_drawn() {
    let mut player = viewer(Start::new("flat", None).unwrap());
    player.command(GameCommand::Travel("rooftop".into()));
    let began = (0..player.frames_in(1.0)).any(|_| {
        player.step_unseen();
        is_loading(&mut player)
    });
    assert!(began);
    while is_loading(&mut player) {
        assert!(triangles_in_view(&mut player) < 100);
        player.game.run(default());
    }
    let at_first = triangles_in_view(&mut player);
    assert!(at_first > 20_000, "{at_first} triangles");
    (0..30).for_each(|_| player.game.run(default()));
    assert_eq!(triangles_in_view(&mut player), at_first);
}

#[test]
fn another_preset_is_loaded_and_another_volume_is_not() {
    let mut player = viewer(Start::new("flat", None).unwrap());
    player.set(|settings| settings.volume = 0.5);
    player.step_unseen();
    assert!(!is_loading(&mut player));
    player.set(|settings| settings.graphics = Graphics::Minimal);
    player.step_unseen();
    assert!(is_loading(&mut player));
}
