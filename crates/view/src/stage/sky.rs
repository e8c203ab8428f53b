//! The sky, the sun and the haze, as the level's weather has them.

use std::f32::consts::PI;

use bevy::{
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
};
use parapet_city::Weather;
use parapet_core::{avatar::Avatar, courier::LocalPlayer};
use parapet_scenery::Cube;

use super::{Build, Today, colour, full_white, noise::Noise, quality::Quality};
use crate::{loading::ShaderWarmup, texture::cube_map};

pub const RADIUS: f32 = 4000.0;
const SIDE: usize = 128;

/// The moving shadows of a fainter one are not worth drawing.
const FAINTEST_SUN: f32 = 0.1;

pub fn plugin(app: &mut App) {
    let is_new = resource_changed::<Weather>;
    app.add_plugins(MaterialPlugin::<Dome>::default())
        .insert_resource(GlobalAmbientLight::NONE)
        .add_systems(
            PostUpdate,
            (
                (
                    make_sky.run_if(is_new),
                    raise_sun.run_if(is_new.or_else(resource_changed::<Quality>)),
                )
                    .in_set(Build::Sky),
                (fill_air, carry_dome).in_set(Build::Cameras),
            ),
        );
}

/// What every camera needs in order to see the same air.
#[derive(Resource)]
pub struct Air {
    pub sky: Handle<Image>,
    pub surroundings: EnvironmentMapLight,
    haze: DistanceFog,
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Dome {
    #[uniform(0)]
    to_sun: Vec3,
    #[uniform(0)]
    cover: f32,
    #[uniform(0)]
    sun: Vec3,
    #[uniform(0)]
    lit_cloud: Vec3,
    #[uniform(0)]
    shaded_cloud: Vec3,
    #[texture(1, dimension = "cube")]
    #[sampler(2)]
    sky: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    noise: Handle<Image>,
}

impl Material for Dome {
    fn fragment_shader() -> ShaderRef {
        "shaders/sky.wgsl".into()
    }
}

fn make_sky(
    mut commands: Commands,
    (today, noise): (Today, Res<Noise>),
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut domes: ResMut<Assets<Dome>>,
    earlier: Query<Entity, With<MeshMaterial3d<Dome>>>,
) {
    earlier.iter().for_each(|dome| commands.entity(dome).despawn());
    let sky = images.add(cube_map(&Cube::sharp(SIDE, today.sky())));
    let [above, around, below] =
        [today.from_above, today.from_around, today.from_below].map(|it| colour(it.linear()));
    let horizon = colour(today.sky()(today.to_sun().cross(Vec3::Y).normalize_or(Vec3::X)));
    commands.insert_resource(ClearColor(horizon));
    commands.insert_resource(Air {
        sky: sky.clone(),
        surroundings: EnvironmentMapLight {
            intensity: full_white(),
            ..EnvironmentMapLight::hemispherical_gradient(&mut images, above, around, below)
        },
        haze: DistanceFog {
            color: horizon,
            falloff: FogFalloff::Exponential { density: today.visibility.0.max(1.0).recip() },
            ..default()
        },
    });
    let dome = Dome {
        to_sun: today.to_sun(),
        cover: today.clouds.0,
        sun: today.sun.linear(),
        lit_cloud: today.cloud_colours.0.linear(),
        shaded_cloud: today.cloud_colours.1.linear(),
        sky,
        noise: noise.0.clone(),
    };
    // A negative radius turns its faces inward.
    let inside_out = Sphere::new(-RADIUS).mesh().uv(16, 12);
    let dome = domes.add(dome);
    commands.spawn(ShaderWarmup::Shape.of(dome.clone()));
    commands.spawn((Mesh3d(meshes.add(inside_out)), MeshMaterial3d(dome), NotShadowCaster));
}

fn raise_sun(
    mut commands: Commands,
    (today, quality): (Today, Res<Quality>),
    earlier: Query<Entity, With<DirectionalLight>>,
) {
    earlier.iter().for_each(|sun| commands.entity(sun).despawn());
    let mut sun = commands.spawn((
        DirectionalLight {
            color: colour(today.sun.linear()),
            illuminance: PI * full_white(),
            shadow_maps_enabled: quality.shadows.is_some()
                && today.sun.linear().max_element() > FAINTEST_SUN,
            ..default()
        },
        Transform::default().looking_to(-today.to_sun(), Vec3::Y),
    ));
    if let Some(shadows) = quality.shadows {
        let cascades = CascadeShadowConfigBuilder {
            num_cascades: shadows.cascades,
            first_cascade_far_bound: shadows.first.0,
            maximum_distance: shadows.range.0,
            ..default()
        };
        sun.insert(cascades.build());
        commands.insert_resource(DirectionalLightShadowMap { size: shadows.side });
    }
}

/// The headset's eyes are made anew each time it starts.
fn fill_air(
    mut commands: Commands,
    air: Res<Air>,
    cameras: Query<(Entity, Has<DistanceFog>), With<Camera3d>>,
) {
    for (camera, _) in cameras.iter().filter(|(_, has_air)| !has_air || air.is_changed()) {
        commands.entity(camera).try_insert((air.surroundings.clone(), air.haze.clone()));
    }
}

fn carry_dome(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut dome: Single<&mut Transform, (With<MeshMaterial3d<Dome>>, Without<ShaderWarmup>)>,
) {
    dome.translation = viewer.head.pos;
}
