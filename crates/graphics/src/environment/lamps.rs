//! The level's lamps after dark, for what moves. Their light on blocks is baked.

use std::f32::consts::PI;

use bevy::prelude::*;
use parapet_city::Lamp;
use parapet_core::math::Pose;

use super::daylight::{CurrentDaylight, colour, full_white};
use crate::{schedule::Draw, visual::VisualOf};

/// The share of its range at which a point light is as strong as the baked lamp is up close.
const FULL_AT: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, light_lamps.in_set(Draw));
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
