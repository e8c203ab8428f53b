//! Loads each level and flies through it, drawing two eyes off screen.

use std::{fmt, thread, time::Instant};

use bevy::{
    camera::RenderTarget,
    ecs::schedule::{MultiThreadedExecutor, ScheduleLabel},
    prelude::*,
    render::renderer::RenderAdapterInfo,
};
use parapet::{Game, Start};
use parapet_city::LevelSource;
use parapet_core::{Avatar, Frame, GameCommand, LocalPlayer, Pose};
use parapet_view::{Baking, Loading, Shaders};
use wgpu::TextureFormat;

use crate::{
    clocks::{self, Drawn, draw, has_gpu},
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
const IN_SOFTWARE: (UVec2, u32) = (UVec2::new(129, 138), HZ);

/// Metres to the right.
#[derive(Component)]
struct Eye(f32);

pub fn render() -> Result {
    let began = Instant::now();
    let mut game = with_view(Start::new(LEVELS[0], None)?, false, |app| {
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
        let is_first = level == LEVELS[0];
        println!("  {level}: {}", load(&mut game, level, is_first.then_some(began))?);
        let (cpu, gpu) = fly(&mut game, frames)?;
        println!("    CPU {cpu}");
        match (gpu.is_empty(), has_gpu) {
            (true, _) => println!("    GPU unmeasured, since it has no timestamps"),
            (false, true) => println!("    GPU {gpu}"),
            (false, false) => println!("    in software, {gpu}"),
        }
    }
    let Shaders { all, late } = game.world_mut().resource();
    println!("  {all} shaders, of which {late} were compiled in play");
    Ok(())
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

struct Load {
    seconds: f64,
    /// Before the view went black, and after.
    frames: [Times; 2],
    seconds_to_light: f64,
}

/// From the start of the process if that is given, and otherwise from asking for the level.
fn load(game: &mut Game, level: &str, began: Option<Instant>) -> Result<Load> {
    let mut commands = Vec::from_iter(began.is_none().then(|| GameCommand::Travel(level.into())));
    let (began, mut frames) = (began.unwrap_or_else(Instant::now), <[Times; 2]>::default());
    let is_loading = |game: &mut Game| game.world_mut().resource::<Loading>().is_on();
    while game.world_mut().resource::<LevelSource>().name() != level || is_loading(game) {
        let (start, commands) = (Instant::now(), std::mem::take(&mut commands));
        let duration = if is_loading(game) { 0.0 } else { FRAME.as_secs_f64() };
        let Drawn { cpu, .. } = draw(game, Frame { duration, commands, ..default() })?;
        frames[usize::from(is_loading(game))].push(cpu);
        thread::sleep(FRAME.saturating_sub(start.elapsed()));
    }
    let seconds = began.elapsed().as_secs_f64();
    while !game.world_mut().resource::<Baking>().is_done() {
        draw(game, default())?;
        thread::sleep(10 * FRAME);
    }
    Ok(Load { seconds, frames, seconds_to_light: began.elapsed().as_secs_f64() - seconds })
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [seen, hidden] = self.frames.each_ref().map(|times| times.longest() / 1000.0);
        write!(
            f,
            "loaded in {:.2} s and lit {:.1} s later; longest frame {seen:.0} ms in view, \
             {hidden:.0} ms behind the fade",
            self.seconds, self.seconds_to_light
        )
    }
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
