//! Graphics presets, the render scale, and players' emblems.

use bevy::{camera::RenderTarget, light::CascadeShadowConfig};
use parapet_core::{Id, PlayerId, avatar::Avatar, id::IdAllocator, settings::Graphics};

use super::*;
use crate::staging::floor_with;

#[test]
fn each_preset_takes_effect_at_once_and_draws_more_than_the_last() {
    let mut player = viewer(floor_with("", ""));
    let drawn =
        [Graphics::Minimal, Graphics::Low, Graphics::Medium, Graphics::High].map(|preset| {
            player.set(|settings| settings.graphics = preset);
            player.run(0.05);
            let world = player.game.world_mut();
            let samples = world
                .query_filtered::<&Msaa, With<WindowCamera>>()
                .single(world)
                .unwrap()
                .samples();
            let (sun, cascades) =
                world.query::<(&DirectionalLight, &CascadeShadowConfig)>().single(world).unwrap();
            (samples, sun.shadow_maps_enabled.then(|| *cascades.bounds.last().unwrap()))
        });
    assert!(drawn.is_sorted_by(|less, more| less < more), "{drawn:?}");
}

#[test]
fn the_render_scale_sizes_the_picture() {
    let mut player = viewer(floor_with("", ""));
    for scale in [0.5, 1.5, 1.0] {
        player.set(|settings| settings.render_scale = scale);
        player.run(0.05);
        let world = player.game.world_mut();
        let mut cameras = world.query_filtered::<(&Camera, &RenderTarget), With<WindowCamera>>();
        let (camera, target) = cameras.single(world).unwrap();
        assert_eq!(camera.physical_target_size(), Some((EYE.as_vec2() * scale).as_uvec2()));
        assert_eq!(target.as_image().is_none(), scale == 1.0);
    }
}

#[test]
fn each_partner_wears_a_crest_and_a_number_of_their_own() {
    let mut player = viewer(floor_with("", ""));
    let mut worn = vec![];
    for partner in 2..=4 {
        let id: Id = IdAllocator::for_player(PlayerId(partner)).allocate();
        player.game.world_mut().spawn((Avatar::default(), id));
        player.run(0.1);
        let world = player.game.world_mut();
        let mut nodes = world.query::<(&Name, &InheritedVisibility, Has<Mesh3d>)>();
        let shown = nodes.iter(world).filter(|(_, shown, is_mesh)| shown.get() && !is_mesh);
        let mut emblems: Vec<_> = shown
            .map(|it| it.0.to_string())
            .filter(|it| it.starts_with("crest_") || it.starts_with("badge_"))
            .collect();
        emblems.retain(|name| name != "badge_1");
        emblems.sort();
        worn.extend([format!("badge_{partner}"), format!("crest_{partner}")]);
        worn.sort();
        assert_eq!(emblems, worn);
    }
}
