//! The level's lamps, which are lit at dusk and by night.

use std::f32::consts::PI;

use bevy::prelude::*;
use parapet_city::{Lamp, Weather};
use parapet_core::Pose;

use super::weather::look_of;
use crate::{Draw, things::Shows};

/// A lamp gives this many lux at this share of its range.
const STRENGTH: (f32, f32) = (900.0, 0.3);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, light_lamps.in_set(Draw));
}

fn light_lamps(
    mut commands: Commands,
    weather: Res<Weather>,
    lamps: Query<(Entity, &Lamp, &Pose), Added<Lamp>>,
) {
    for (lamp, &Lamp(range), &pose) in lamps.iter().filter(|_| look_of(*weather).has_lamps) {
        let intensity = 4.0 * PI * STRENGTH.0 * (STRENGTH.1 * range.0).powi(2);
        let light = PointLight {
            color: Color::srgb(1.0, 0.9, 0.76),
            intensity,
            range: range.0,
            ..default()
        };
        commands.spawn((Shows(lamp), light, Transform::from(pose)));
    }
}
