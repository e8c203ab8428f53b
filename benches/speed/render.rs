//! Loads each level and flies through it, drawing two eyes off screen.

use std::{thread, time::Instant};

use bevy::{
    camera::RenderTarget,
    ecs::schedule::{MultiThreadedExecutor, ScheduleLabel},
    prelude::*,
    render::renderer::RenderAdapterInfo,
};
use parapet::{Game, Start};
use parapet_core::{
    Frame, GameCommand, Pose,
    avatar::Avatar,
    courier::LocalPlayer,
    level::{LevelExit, Loading},
};
use parapet_graphics::{LightBake, PipelineStats};
use wgpu::TextureFormat;

use crate::{
    clocks::{self, draw, has_gpu},
    flight::Flight,
    measure::{FRAME, HZ, Times},
    view::with_view,
};

const LEVELS: [&str; 9] =
    ["hideout", "rooftops", "tower", "skyway", "endless-1", "gym", "range", "rooftop", "yard"];
const EYE: UVec2 = UVec2::new(2064, 2208);
const DEGREES_HIGH: f32 = 100.0;
const METRES_BETWEEN_EYES: f32 = 0.063;
const FRAMES: u32 = 20 * HZ;
/// A software renderer takes seconds over a whole frame. The CPU's side is the same at any size.
const IN_SOFTWARE: (UVec2, u32) = (UVec2::new(129, 138), HZ / 2);

/// Metres to the right.
#[derive(Component)]
struct Eye(f32);

pub fn render() -> Result {
    let launched = Instant::now();
    let mut game = with_view(Start::new(LEVELS[0], None)?, |app| {
        app.add_plugins(clocks::plugin)
            .add_systems(PostUpdate, place_eyes.before(TransformSystems::Propagate));
    })?;
    let world = game.world_mut();
    // As in play. A game with no view runs them on one thread.
    for label in [PreUpdate.intern(), Update.intern(), PostUpdate.intern()] {
        world.schedule_scope(label, |_, it| _ = it.set_executor(MultiThreadedExecutor::new()));
    }
    let adapter = world.resource::<RenderAdapterInfo>();
    let has_gpu = has_gpu(world);
    let (size, frames) = if has_gpu { (EYE, FRAMES) } else { IN_SOFTWARE };
    println!("  {}: two eyes of {} × {}, {frames} frames", adapter.name, size.x, size.y);
    if !has_gpu {
        println!("  That is no GPU, so the GPU's side is unmeasured.");
    }
    open_eyes(world, size);
    for level in LEVELS {
        println!("  {level}");
        let began = if level == LEVELS[0] { launched } else { leave_for(&mut game, level)? };
        load(&mut game, began)?;
        let (cpu, gpu) = fly(&mut game, frames)?;
        println!("    CPU {cpu}");
        match (gpu.is_empty(), has_gpu) {
            (true, _) => println!("    GPU unmeasured, since it has no timestamps"),
            (false, true) => println!("    GPU {gpu}"),
            (false, false) => println!("    in software, {gpu}"),
        }
    }
    let PipelineStats { all, late, .. } = game.world_mut().resource();
    println!("  {all} shaders, of which {late} were compiled in play");
    (*late == 0).then_some(()).ok_or("a material is missing from the shader warm-up".into())
}

fn open_eyes(world: &mut World, size: UVec2) {
    let lens = PerspectiveProjection { fov: DEGREES_HIGH.to_radians(), far: 1e4, ..default() };
    for (order, side) in [(0, -0.5), (1, 0.5)] {
        let picture =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(world.add_asset(picture));
        let camera = (Camera3d::default(), Camera { order, ..default() }, target);
        world.spawn((Eye(side * METRES_BETWEEN_EYES), camera, Projection::from(lens.clone())));
    }
}

fn place_eyes(player: Single<&Avatar, With<LocalPlayer>>, mut eyes: Query<(&Eye, &mut Transform)>) {
    for (&Eye(right), mut transform) in &mut eyes {
        *transform = (player.head * Pose::at(Vec3::X * right)).into();
    }
}

/// Asks for the level, and returns as the view goes black.
fn leave_for(game: &mut Game, level: &str) -> Result<Instant> {
    let commands = vec![GameCommand::Travel(level.into())];
    let asking = draw(game, Frame { commands, ..default() })?;
    println!("    asking for it takes a frame of {:.0} ms", asking.cpu / 1000.0);
    while game.world_mut().get_resource::<LevelExit>().ok_or("no such level")?.fade < 1.0 {
        draw(game, Frame { duration: Frame::LONGEST, ..default() })?;
    }
    Ok(Instant::now())
}

fn load(game: &mut Game, began: Instant) -> Result {
    let mut frames = Times::default();
    while frames.is_empty() || game.world_mut().resource::<Loading>().is_on() {
        let start = Instant::now();
        frames.push(draw(game, default())?.cpu);
        thread::sleep(FRAME.saturating_sub(start.elapsed()));
    }
    let loaded = began.elapsed();
    while !game.world_mut().resource::<LightBake>().is_done() {
        draw(game, default())?;
        thread::sleep(10 * FRAME);
    }
    println!(
        "    loaded in {:.2} s and {} frames, the longest {:.0} ms; lit {:.1} s later",
        loaded.as_secs_f64(),
        frames.len(),
        frames.longest() / 1000.0,
        (began.elapsed() - loaded).as_secs_f64()
    );
    Ok(())
}

fn fly(game: &mut Game, frames: u32) -> Result<(Times, Times)> {
    let (flight, mut cpu, mut gpu) =
        (Flight::through(game.world_mut())?, Times::default(), Times::default());
    for frame in 0..frames {
        let controls = flight.carry(game.world_mut(), frame as f32 / frames as f32)?;
        let drawn = draw(game, Frame { duration: FRAME.as_secs_f64(), controls, ..default() })?;
        cpu.push(drawn.cpu);
        gpu.extend(drawn.gpu);
    }
    Ok((cpu, gpu))
}
