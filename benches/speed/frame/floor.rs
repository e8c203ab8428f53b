//! Bevy as it comes, but for pipelining and a window, drawing a scene of about the game's size.

use std::time::Instant;

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    light::CascadeShadowConfigBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::{pipelined_rendering::PipelinedRenderingPlugin, renderer::RenderDevice},
    window::ExitCondition,
    winit::WinitPlugin,
};

use super::turns;
use crate::headset::{Drawn, EYE, picture};

/// Of materials, and of boxes in each. Every box is a mesh of its own.
const SIDE: u8 = 20;
const WARM_UP_FRAMES: u32 = 500;

pub fn draw_in_turns() -> Result {
    let mut app = App::new();
    let (primary_window, exit_condition) = (None, ExitCondition::DontExit);
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window, exit_condition, ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>(),
    );
    app.finish();
    app.cleanup();
    spawn_scene(app.world_mut());
    let mut draw = || {
        let start = Instant::now();
        app.update();
        let cpu = start.elapsed().as_secs_f64() * 1e6;
        app.world().resource::<RenderDevice>().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Drawn { cpu, gpu: None })
    };
    (0..WARM_UP_FRAMES).try_for_each(|_| draw().map(drop))?;
    turns::answer(draw)
}

fn spawn_scene(world: &mut World) {
    for (order, x) in [(0, 0.0), (1, 0.06)] {
        let (target, place) = (picture(world, EYE), Transform::from_xyz(x, 1.7, 0.0));
        world.spawn((
            Camera3d::default(),
            Camera { order, ..default() },
            Tonemapping::None,
            target,
            place,
        ));
    }
    let one_cascade =
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 22.0, ..default() };
    let sun = DirectionalLight { shadow_maps_enabled: true, ..default() };
    world.spawn((
        sun,
        one_cascade.build(),
        Transform::default().looking_to(-vec3(1.0, 2.0, 1.0), Vec3::Y),
    ));
    let (steps, side) = (|| (0..SIDE).map(f32::from), f32::from(SIDE));
    for across in steps() {
        let paint = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(
            across / side,
            0.5,
            0.5,
        )));
        for back in steps() {
            let shape = Mesh3d(world.add_asset(Cuboid::default()));
            world.spawn((
                shape,
                paint.clone(),
                Transform::from_xyz(across - side / 2.0, 0.0, -20.0 - 2.0 * back),
            ));
        }
    }
}
