//! The sky, the sun and the haze.

use bevy::{
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster},
    prelude::*,
};

use crate::{Graphics, ViewPlugin};

pub const RADIUS: f32 = 4000.0;
const ZENITH: Color = Color::srgb(0.13, 0.42, 0.95);
const HORIZON: Color = Color::srgb(0.84, 0.93, 1.0);
const TO_SUN: Vec3 = Vec3::new(0.55, 0.7, 0.45);

pub fn plugin(app: &mut App) {
    app.init_resource::<Skylight>()
        .insert_resource(ClearColor(HORIZON))
        .insert_resource(GlobalAmbientLight::NONE)
        .insert_resource(DirectionalLightShadowMap { size: 4096 })
        .add_systems(Startup, spawn_sky);
}

/// Blue from above, and the warm bounce of white roofs from below.
#[derive(Resource)]
pub struct Skylight(EnvironmentMapLight);

impl FromWorld for Skylight {
    fn from_world(world: &mut World) -> Self {
        let [above, around, below] = [
            Color::srgb(0.55, 0.72, 1.0),
            Color::srgb(0.78, 0.87, 1.0),
            Color::srgb(0.9, 0.87, 0.84),
        ];
        let light = EnvironmentMapLight::hemispherical_gradient(
            &mut world.resource_mut(),
            above,
            around,
            below,
        );
        Self(EnvironmentMapLight { intensity: 800.0, ..light })
    }
}

impl Skylight {
    /// What every camera needs in order to see the same air.
    pub fn for_camera(&self) -> impl Bundle {
        let haze = DistanceFog {
            color: HORIZON,
            falloff: FogFalloff::Exponential { density: 0.0028 },
            ..default()
        };
        (self.0.clone(), haze)
    }
}

fn spawn_sky(
    mut commands: Commands,
    view: Res<ViewPlugin>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let dome =
        Sphere::new(RADIUS).mesh().uv(48, 48).rotated_by(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
    let points = dome.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|points| points.as_float3());
    let shade = |point: &[f32; 3]| {
        HORIZON.mix(&ZENITH, (point[1] / RADIUS).max(0.0).powf(0.55)).to_linear().to_f32_array()
    };
    let colours: Vec<_> = points.into_iter().flatten().map(shade).collect();
    commands.spawn((
        Mesh3d(meshes.add(dome.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours))),
        MeshMaterial3d(materials.add(StandardMaterial {
            unlit: true,
            fog_enabled: false,
            cull_mode: None,
            ..default()
        })),
        NotShadowCaster,
    ));
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.94, 0.84),
            illuminance: 4200.0,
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
        Transform::default().looking_to(-TO_SUN, Vec3::Y),
    ));
}
