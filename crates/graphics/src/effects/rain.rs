//! Rain round the viewer, which stops at roofs and splashes where it lands.

use bevy::prelude::*;
use parapet_core::{avatar::Avatar, courier::LocalPlayer, physics::Solids};
use parapet_render::AdaptiveQuality;

use super::{particles::Particles, strokes::Strokes, tuning::EffectTuning};
use crate::{delta::GameDelta, environment::CurrentDaylight, quality::Quality};

pub struct Raindrop {
    at: Vec3,
    /// The height at which something stops it.
    floor: f32,
}

pub fn draw_rain(
    (dt, daylight, tuning): (Res<GameDelta>, CurrentDaylight, Res<EffectTuning>),
    (quality, adaptive): (Res<Quality>, Res<AdaptiveQuality>),
    solids: Solids,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    (mut strokes, mut particles): (ResMut<Strokes>, ResMut<Particles>),
    mut drops: Local<Vec<Raindrop>>,
) {
    let (rain, eyes) = (&tuning.rain, viewer.head.pos);
    let (velocity, range) = (rain.fall.0, rain.range.0.max(1.0));
    let way = velocity.normalize_or(Vec3::NEG_Y);
    let drop_at = |at: Vec3| {
        let cloud = at - way * rain.shelter.0;
        let roof = solids.ray(cloud, way * (rain.shelter.0 + 3.0 * range));
        Raindrop { at, floor: roof.map_or(f32::MIN, |roof| cloud.y + way.y * roof.distance) }
    };
    let anywhere = || Vec3::from_array(std::array::from_fn(|_| rand::random_range(-range..range)));
    let count = f32::from(quality.rain) * daylight.wetness.0 * adaptive.detail;
    drops.resize_with(count as usize, || drop_at(eyes + anywhere()));
    for drop in &mut drops {
        let was_above = drop.at.y > drop.floor;
        drop.at += velocity * **dt;
        let off = drop.at - eyes;
        if was_above && drop.at.y <= drop.floor && off.length() < range / 2.0 {
            particles.spray(&tuning.splash, drop.at.with_y(drop.floor), Vec3::Y);
        }
        // One that leaves the air round the viewer comes back in on the far side.
        if off.abs().max_element() > range {
            let wrapped = (off + range).rem_euclid(Vec3::splat(2.0 * range)) - range;
            *drop =
                drop_at(eyes + if off.y < -range { anywhere().with_y(wrapped.y) } else { wrapped });
        }
        if drop.at.y > drop.floor && drop.at.distance(eyes) > rain.nearest.0 {
            strokes.streak(drop.at, drop.at - velocity * rain.smear.0, rain.brush);
        }
    }
}
