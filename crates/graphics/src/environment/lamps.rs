//! The level's lamps after dark, for what moves. Their light on blocks is baked.

use std::{f32::consts::PI, mem::discriminant};

use bevy::{light::cluster::ClusterConfig, prelude::*};
use parapet_city::Lamp;
use parapet_core::math::Pose;

use super::daylight::{CurrentDaylight, colour, full_white};
use crate::{schedule::Draw, visual::VisualOf};

/// The share of its range at which a point light is as strong as the baked lamp is up close.
const FULL_AT: f32 = 0.2;
/// Cells across, up and into a view, into which lamps are sorted. Bevy's 4,096 take longer to fill
/// than so few lamps take to shade.
const CLUSTERS: UVec3 = UVec3::new(6, 6, 12);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (light_lamps, fit_clusters).in_set(Draw));
}

fn light_lamps(
    mut commands: Commands,
    daylight: CurrentDaylight,
    lamps: Query<(Entity, &Lamp, &Pose), Added<Lamp>>,
) {
    for (lamp, &Lamp(range), &pose) in lamps.iter().filter(|_| daylight.is_dark) {
        let light = PointLight {
            color: colour(daylight.lamps.linear()),
            intensity: 4.0 * PI * PI * full_white() * (FULL_AT * range.0).powi(2),
            range: range.0,
            ..default()
        };
        commands.spawn((VisualOf(lamp), light, Transform::from(pose)));
    }
}

fn fit_clusters(
    mut commands: Commands,
    lamps: Query<(), With<PointLight>>,
    cameras: Query<(Entity, Option<&ClusterConfig>), With<Camera3d>>,
) {
    let wanted = match lamps.is_empty() {
        true => ClusterConfig::Single,
        false => ClusterConfig::XYZ {
            dimensions: CLUSTERS,
            z_config: default(),
            dynamic_resizing: false,
        },
    };
    for (camera, _) in
        cameras.iter().filter(|it| it.1.map(discriminant) != Some(discriminant(&wanted)))
    {
        commands.entity(camera).try_insert(wanted);
    }
}
