//! The sky, the sun and the haze, as the level's weather has them.

use bevy::{
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster},
    prelude::*,
};
use parapet_city::Weather;
use parapet_core::{Avatar, LocalPlayer};

use super::weather::{Look, look_of};
use crate::{Draw, Graphics, ViewPlugin};

pub const RADIUS: f32 = 4000.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight::NONE)
        .insert_resource(DirectionalLightShadowMap { size: 4096 })
        .add_systems(
            PostUpdate,
            (make_sky.run_if(resource_changed::<Weather>), fill_air, carry_dome)
                .chain()
                .in_set(Draw),
        );
}

/// What every camera needs in order to see the same air.
#[derive(Resource)]
struct Air(EnvironmentMapLight, DistanceFog);

#[derive(Component)]
struct Sky;

fn make_sky(
    mut commands: Commands,
    (view, weather, server): (Res<ViewPlugin>, Res<Weather>, Res<AssetServer>),
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    earlier: Query<Entity, With<Sky>>,
) {
    earlier.iter().for_each(|part| commands.entity(part).despawn());
    let look = look_of(*weather);
    let ([above, around, below], intensity) = look.ambient;
    let light = EnvironmentMapLight::hemispherical_gradient(&mut images, above, around, below);
    let haze = DistanceFog {
        color: look.horizon,
        falloff: FogFalloff::Exponential { density: look.haze },
        ..default()
    };
    commands.insert_resource(Air(EnvironmentMapLight { intensity, ..light }, haze));
    commands.insert_resource(ClearColor(look.horizon));
    let paint = StandardMaterial { unlit: true, fog_enabled: false, cull_mode: None, ..default() };
    commands.spawn((
        Sky,
        Mesh3d(meshes.add(dome(&look))),
        MeshMaterial3d(server.add(paint)),
        NotShadowCaster,
    ));
    let (color, illuminance) = look.sun;
    commands.spawn((
        Sky,
        DirectionalLight {
            color,
            illuminance,
            shadow_maps_enabled: view.graphics != Graphics::Minimal,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 3,
            first_cascade_far_bound: 6.0,
            maximum_distance: 160.0,
            ..default()
        }
        .build(),
        Transform::default().looking_to(-look.to_sun, Vec3::Y),
    ));
}

fn dome(look: &Look) -> Mesh {
    let dome =
        Sphere::new(RADIUS).mesh().uv(48, 48).rotated_by(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
    let points = dome.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|points| points.as_float3());
    let shade = |point: &[f32; 3]| {
        let way = Vec3::from(*point) / RADIUS;
        // The glow stops short of the horizon, where the sky must match the haze.
        let glow =
            way.dot(look.to_sun.normalize()).max(0.0).powi(6) * (way.y * 12.0).clamp(0.0, 1.0);
        look.horizon
            .mix(&look.zenith, way.y.max(0.0).powf(0.55))
            .mix(&look.glow, glow)
            .to_linear()
            .to_f32_array()
    };
    let colours: Vec<_> = points.into_iter().flatten().map(shade).collect();
    dome.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

/// The headset's eyes are made anew each time it starts.
fn fill_air(
    mut commands: Commands,
    air: Res<Air>,
    cameras: Query<(Entity, Has<DistanceFog>), With<Camera3d>>,
) {
    for (camera, _) in cameras.iter().filter(|(_, has_air)| !has_air || air.is_changed()) {
        commands.entity(camera).try_insert((air.0.clone(), air.1.clone()));
    }
}

fn carry_dome(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut dome: Single<&mut Transform, (With<Sky>, With<Mesh3d>)>,
) {
    dome.translation = viewer.head.pos;
}
