//! Stands in for a headset and a monitor: two eyes and the spectator's view, drawn off screen.

use std::{f32::consts::TAU, time::Instant};

use bevy::{
    camera::RenderTarget,
    image::ToExtents,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::TextureUsages,
        renderer::{RenderAdapterInfo, RenderDevice},
    },
};
use parapet::Game;
use parapet_core::{Frame, Pose, Side, avatar::Avatar, courier::LocalPlayer};
use parapet_render::{DepthTarget, Eye, GpuClock, HiddenArea, Spectator};
use wgpu::{PollType, TextureFormat};

pub const EYE: UVec2 = UVec2::new(2064, 2208);
const MONITOR: UVec2 = UVec2::new(1920, 1080);
const DEGREES_HIGH: f32 = 100.0;
const METRES_BETWEEN_EYES: f32 = 0.063;
/// Of a round lens's rim.
const LENS_SIDES: u8 = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, open_eyes)
        .add_systems(PostUpdate, place_eyes.before(TransformSystems::Propagate))
        .sub_app_mut(RenderApp)
        .add_systems(Render, take_depth.in_set(RenderSystems::PrepareResources));
}

/// Microseconds. The null driver has no clock.
pub struct Drawn {
    pub cpu: f64,
    pub gpu: Option<f64>,
}

/// It waits for the frame to be drawn, so neither side waits for the other while it is timed.
pub fn draw(game: &mut Game, frame: Frame) -> Result<Drawn> {
    let start = Instant::now();
    game.run(frame);
    let (cpu, world) = (start.elapsed().as_secs_f64() * 1e6, game.world_mut());
    world.resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
    let gpu = world.resource::<GpuClock>().latest().map(|seconds| f64::from(seconds) * 1e6);
    match game.has_quit() {
        true => Err("the renderer has stopped".into()),
        false => Ok(Drawn { cpu, gpu }),
    }
}

pub fn name_of_gpu(game: &mut Game) -> String {
    game.world_mut().resource::<RenderAdapterInfo>().name.clone()
}

pub fn picture(world: &mut World, size: UVec2) -> RenderTarget {
    let picture = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    world.add_asset::<Image>(Image { data: None, ..picture }).into()
}

fn open_eyes(world: &mut World) -> Result {
    let fov = DEGREES_HIGH.to_radians();
    let lens = PerspectiveProjection { fov, near: 0.02, far: 1e4, ..default() };
    let usages = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let camera = Camera3d { depth_texture_usages: usages.into(), ..default() };
    for side in Side::BOTH {
        let (target, hidden) = (picture(world, EYE), round_lens((fov / 2.0).tan()));
        world.spawn((Eye(side), hidden, camera.clone(), Projection::from(lens.clone()), target));
    }
    let monitor = picture(world, MONITOR);
    let spectator = world.query_filtered::<Entity, With<Spectator>>().single(world)?;
    world.entity_mut(spectator).insert(monitor);
    Ok(())
}

fn round_lens(radius: f32) -> HiddenArea {
    let rim = |nth: u8| Vec2::from_angle(TAU * f32::from(nth) / f32::from(LENS_SIDES)) * radius;
    let beyond = |(a, b): (Vec2, Vec2)| [[a, b, b * 2.0], [a, b * 2.0, a * 2.0]];
    HiddenArea((0..LENS_SIDES).map(|nth| (rim(nth), rim(nth + 1))).flat_map(beyond).collect())
}

fn place_eyes(player: Single<&Avatar, With<LocalPlayer>>, mut eyes: Query<(&Eye, &mut Transform)>) {
    for (&Eye(side), mut transform) in &mut eyes {
        *transform =
            (player.head * Pose::at(Vec3::X * METRES_BETWEEN_EYES / 2.0).for_side(side)).into();
    }
}

fn take_depth(
    mut commands: Commands,
    device: Res<RenderDevice>,
    eyes: Query<Entity, (With<Eye>, Without<DepthTarget>)>,
) {
    for eye in &eyes {
        let format = TextureFormat::Depth32Float;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: EYE.to_extents(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        commands.entity(eye).insert(DepthTarget { view: texture.create_view(&default()), format });
    }
}
