//! A hand on a zip line slides along it, and keeps the speed that it came with.

use bevy::prelude::*;
use parapet_core::{
    cue::CueKind,
    grip::{Graspable, Hold, HoldKind},
    math::Side,
    time::ease_fraction,
};

use super::hang::Hang;
use crate::mover::Moving;

#[derive(Clone, Copy)]
pub struct Zip {
    /// Metres a second along the line's axis.
    speed: f32,
    /// Metres since the last buzz or blink.
    gone: f32,
}

impl Zip {
    pub fn on(hold: Hold, velocity: Vec3) -> Option<Self> {
        matches!(hold.kind, HoldKind::Line(_))
            .then(|| Self { speed: velocity.dot(hold.axis), gone: 0.0 })
    }
}

impl Hang {
    /// Returns this step's travel.
    pub(super) fn zip_on(&mut self, moving: &mut Moving) -> Vec3 {
        let (tuning, dt) = (&moving.climbing.zip, moving.clock.dt);
        let (Some(zip), Some(Hold { kind: HoldKind::Line(ends), point, axis })) =
            (&mut self.zip, moving.me.grips[self.hand].hold())
        else {
            return Vec3::ZERO;
        };
        let push = moving.me.wish.way.dot(axis) * tuning.push.0 - axis.y * tuning.gravity.0;
        let most = moving.settings.zip_speed;
        let kept = zip.speed.abs().lerp(most, ease_fraction(dt, tuning.braking.0)).max(most);
        let speed = (zip.speed + push * dt).clamp(-kept, kept);
        zip.speed = speed - speed.clamp(-tuning.friction.0 * dt, tuning.friction.0 * dt);
        zip.gone += zip.speed * dt;
        let [back, on] = ends.map(|end| (end - point).dot(axis));
        let room = ((back + tuning.end.0).min(0.0), (on - tuning.end.0).max(0.0));
        let is_blinking = moving.settings.teleport;
        let wanted = match is_blinking {
            true if self.rest > 0.0 || zip.gone.abs() < tuning.end.0 => return Vec3::ZERO,
            true => std::mem::take(&mut zip.gone),
            false => zip.speed * dt,
        };
        if is_blinking || zip.gone.abs() > tuning.buzz_every.0 {
            zip.gone = 0.0;
            moving.cue(CueKind::ZipRun);
        }
        let made = wanted.clamp(room.0, room.1);
        slide_hands(moving, ends, axis * made, made != wanted);
        if is_blinking {
            self.blink(moving, axis * made);
            return Vec3::ZERO;
        }
        axis * wanted
    }
}

fn slide_hands(moving: &mut Moving, line: [Vec3; 2], travel: Vec3, is_at_end: bool) {
    for side in Side::BOTH {
        let held = &mut moving.me.grips[side].held;
        if let Some(target) = held
            && let Graspable::Hold(hold) = &mut target.what
            && hold.kind == HoldKind::Line(line)
        {
            hold.point += travel;
            target.pose.pos += travel;
            held.take_if(|_| is_at_end);
        }
    }
}
