//! The level's lamps after dark, for what moves. Their light on blocks is baked.

use std::{f32::consts::PI, mem::discriminant};

use bevy::{light::cluster::ClusterConfig, prelude::*};
use parapet_core::{light::Lamp, security::Power};

use super::daylight::{CurrentDaylight, colour, full_white};
use crate::{
    assets::shown_if,
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

/// The share of its range at which a point light is as strong as the baked lamp is up close.
const FULL_AT: f32 = 0.2;
/// Cells across, up and into a view, into which lamps are sorted. Bevy's 4,096 take longer to fill
/// than so few lamps take to shade.
const CLUSTERS: UVec3 = UVec3::new(6, 6, 12);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (light_lamps, switch_lamps, fit_clusters).in_set(Draw));
}

fn light_lamps(
    mut commands: Commands,
    daylight: CurrentDaylight,
    lamps: Query<(Entity, &Lamp), Added<Lamp>>,
) {
    for (lamp, &Lamp { at, range, .. }) in lamps.iter().filter(|_| daylight.is_dark) {
        let light = PointLight {
            color: colour(daylight.lamps.linear()),
            intensity: intensity_for(range),
            range,
            ..default()
        };
        commands.spawn((VisualOf(lamp), ManualTransform, light, Transform::from_translation(at)));
    }
}

pub fn intensity_for(range: f32) -> f32 {
    4.0 * PI * PI * full_white() * (FULL_AT * range).powi(2)
}

fn switch_lamps(
    lamps: Query<&Power>,
    mut lights: Query<(&VisualOf, &mut Visibility), With<PointLight>>,
) {
    for (lamp, mut visibility) in &mut lights {
        visibility.set_if_neq(shown_if(lamps.get(**lamp).is_ok_and(|power| power.is_on)));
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
