//! The glow round boost rings, and round lamps after dark.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_city::{Block, Surface};
use parapet_core::{
    avatar::Avatar, courier::LocalPlayer, level::BoostRing, light::Lamp, math::Pose,
    security::Power,
};

use super::{strokes::Strokes, tuning::EffectTuning};
use crate::environment::CurrentDaylight;

/// Metres. A longer lamp is a strip, which a round glow would not fit.
const LARGEST_BULB: f32 = 1.0;
const RING_PIECES: u8 = 24;
/// Metres at which a glow has come to its full strength. Up close it would only be a fog.
const FULL_AT: (f32, f32) = (60.0, 10.0);

pub fn draw_glows(
    (daylight, tuning, mut strokes): (CurrentDaylight, Res<EffectTuning>, ResMut<Strokes>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    (rings, lamps): (Query<(&BoostRing, &Pose)>, Query<(&Lamp, &Power)>),
    new_blocks: Query<(&Block, &Pose), Added<Block>>,
    mut bulbs: Local<Vec<(Vec3, Option<u16>)>>,
) {
    if !new_blocks.is_empty() {
        let is_bulb =
            |it: &Block| it.surface == Surface::Lamp && it.size.max_element() < LARGEST_BULB;
        *bulbs =
            new_blocks.iter().filter(|it| is_bulb(it.0)).map(|it| (it.1.pos, it.0.lamp)).collect();
    }
    let strength = |at: Vec3, full_at: f32| {
        let distance = at.distance(viewer.head.pos);
        let share = (distance / full_at).min(1.0) - (distance / tuning.glow_range.0).powi(4);
        (share > 0.0).then_some(share)
    };
    for (ring, &pose) in &rings {
        let Some(share) = strength(pose.pos, FULL_AT.0) else {
            continue;
        };
        let rim = |nth: u8| {
            pose * (Vec2::from_angle(TAU * f32::from(nth) / f32::from(RING_PIECES))
                * ring.radius
                * 1.04)
                .extend(0.0)
        };
        for nth in 0..RING_PIECES {
            strokes.line(rim(nth), rim(nth + 1), tuning.ring_glow.scaled(share).faded(share));
        }
    }
    let dark: Vec<_> = lamps.iter().filter(|it| !it.1.is_on).map(|it| Some(it.0.index)).collect();
    for &(bulb, _) in bulbs.iter().filter(|it| daylight.is_dark && !dark.contains(&it.1)) {
        if let Some(share) = strength(bulb, FULL_AT.1) {
            strokes.dot(bulb, tuning.lamp_glow.faded(share));
        }
    }
}
