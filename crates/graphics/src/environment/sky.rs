//! The sky, the sun and the haze, as the level's weather has them.

use std::f32::consts::PI;

use bevy::{
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
};
use parapet_core::level::Weather;
use parapet_core::{avatar::Avatar, courier::LocalPlayer};

use super::{
    daylight::{CurrentDaylight, colour, full_white},
    noise::NoiseTexture,
    sky_maps::SkyMaps,
};
use crate::{quality::Quality, schedule::EnvironmentSystems, warmup::ShaderWarmup};

pub const SKY_RADIUS: f32 = 4000.0;

/// The moving shadows of a fainter one are not worth drawing.
const FAINTEST_SUN: f32 = 0.1;

pub fn plugin(app: &mut App) {
    let is_new = resource_changed::<Weather>;
    app.add_plugins(MaterialPlugin::<SkyMaterial>::default())
        .insert_resource(GlobalAmbientLight::NONE)
        // The sky covers all but a lens's hidden area, where any light would only be glare.
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(
            PostUpdate,
            (
                (
                    spawn_sky.run_if(is_new),
                    spawn_sun.run_if(is_new.or_else(resource_changed::<Quality>)),
                )
                    .in_set(EnvironmentSystems::Sky),
                (apply_to_cameras, centre_sky_on_head).in_set(EnvironmentSystems::Cameras),
            ),
        );
}

/// What every camera needs in order to see the same air.
#[derive(Resource)]
pub struct SkyLighting {
    pub sky: Handle<Image>,
    pub surroundings: EnvironmentMapLight,
    haze: DistanceFog,
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct SkyMaterial {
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

impl Material for SkyMaterial {
    fn fragment_shader() -> ShaderRef {
        "shaders/sky.wgsl".into()
    }
}

fn spawn_sky(
    mut commands: Commands,
    (daylight, noise): (CurrentDaylight, Res<NoiseTexture>),
    (maps, weather): (Res<SkyMaps>, Res<Weather>),
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut materials: ResMut<Assets<SkyMaterial>>,
    earlier: Query<Entity, With<MeshMaterial3d<SkyMaterial>>>,
) {
    earlier.iter().for_each(|dome| commands.entity(dome).despawn());
    let sky = images.add(maps.of(*weather).clone());
    let [above, around, below] = [daylight.from_above, daylight.from_around, daylight.from_below]
        .map(|it| colour(it.linear()));
    let horizon = colour(daylight.sky()(daylight.to_sun().cross(Vec3::Y).normalize_or(Vec3::X)));
    commands.insert_resource(SkyLighting {
        sky: sky.clone(),
        surroundings: EnvironmentMapLight {
            intensity: full_white(),
            ..EnvironmentMapLight::hemispherical_gradient(&mut images, above, around, below)
        },
        haze: DistanceFog {
            color: horizon,
            falloff: FogFalloff::Exponential { density: daylight.visibility.0.max(1.0).recip() },
            ..default()
        },
    });
    let dome = SkyMaterial {
        to_sun: daylight.to_sun(),
        cover: daylight.clouds.0,
        sun: daylight.sun.linear(),
        lit_cloud: daylight.cloud_colours.0.linear(),
        shaded_cloud: daylight.cloud_colours.1.linear(),
        sky,
        noise: noise.0.clone(),
    };
    // A negative radius turns its faces inward.
    let inside_out = Sphere::new(-SKY_RADIUS).mesh().uv(16, 12);
    let dome = materials.add(dome);
    commands.spawn(ShaderWarmup::Shape.of(dome.clone()));
    commands.spawn((Mesh3d(meshes.add(inside_out)), MeshMaterial3d(dome), NotShadowCaster));
}

fn spawn_sun(
    mut commands: Commands,
    (daylight, quality): (CurrentDaylight, Res<Quality>),
    earlier: Query<Entity, With<DirectionalLight>>,
) {
    earlier.iter().for_each(|sun| commands.entity(sun).despawn());
    let mut sun = commands.spawn((
        DirectionalLight {
            color: colour(daylight.sun.linear()),
            illuminance: PI * full_white(),
            shadow_maps_enabled: quality.shadows.is_some()
                && daylight.sun.linear().max_element() > FAINTEST_SUN,
            ..default()
        },
        Transform::default().looking_to(-daylight.to_sun(), Vec3::Y),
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
fn apply_to_cameras(
    mut commands: Commands,
    sky_lighting: Res<SkyLighting>,
    cameras: Query<(Entity, Has<DistanceFog>), With<Camera3d>>,
) {
    for (camera, _) in cameras.iter().filter(|(_, has_sky)| !has_sky || sky_lighting.is_changed()) {
        commands
            .entity(camera)
            .try_insert((sky_lighting.surroundings.clone(), sky_lighting.haze.clone()));
    }
}

fn centre_sky_on_head(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut dome: Single<&mut Transform, (With<MeshMaterial3d<SkyMaterial>>, Without<ShaderWarmup>)>,
) {
    dome.translation = viewer.head.pos;
}
