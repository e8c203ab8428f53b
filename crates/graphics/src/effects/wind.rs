//! Streaks that show where wind blows, and which way.

use bevy::prelude::*;
use parapet_core::{avatar::Avatar, courier::LocalPlayer, level::Wind, math::Pose, time::Clock};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{strokes::Strokes, tuning::EffectTuning};

/// A streak is this share of its wind's length, within the tuning's limits.
const LENGTH: f32 = 0.06;

pub fn draw_wind(
    (clock, tuning, mut strokes): (Res<Clock>, Res<EffectTuning>, ResMut<Strokes>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    winds: Query<(&Wind, &Pose)>,
) {
    let (look, eyes) = (&tuning.wind, viewer.head.pos);
    let is_near = |(wind, pose): &(&Wind, &Pose)| {
        pose.pos.distance(eyes) - wind.size.length() / 2.0 < look.range.0
    };
    for (wind, &pose) in winds.iter().filter(is_near) {
        // The same seed in each frame keeps each streak in its own lane.
        let mut lanes = SmallRng::seed_from_u64(0);
        let travelled =
            clock.time * f64::from(wind.acceleration.length() * look.pace.0 / wind.size.z);
        let count = ((wind.size.z / look.spacing.0) as u16).max(look.count.0).min(look.count.1);
        let length = (wind.size.z * LENGTH).max(look.length.0.0).min(look.length.1.0);
        for _ in 0..count {
            let [x, y, start]: [f32; 3] = lanes.random();
            let along = (travelled + f64::from(start)).fract() as f32;
            let tip = pose * (Vec3::new(x - 0.5, y - 0.5, 0.5 - along) * wind.size);
            let clearness = 1.0 - (tip.distance(eyes) / look.range.0).powi(2);
            if clearness > 0.0 {
                let brush = look.brush.faded(4.0 * along * (1.0 - along) * clearness);
                strokes.streak(tip, tip - pose.forward() * length, brush);
            }
        }
    }
}
