//! For a player who has chosen it, the dash control aims an arc, and letting go goes there.

use bevy::prelude::*;
use parapet_core::{
    courier::Body,
    cue::{Cue, CueKind},
    input::{Action, Device},
    level::LevelRules,
    math::Pose,
};

use crate::{comfort::TeleportTuning, mover::Moving};

const SEGMENTS: u8 = 32;

#[derive(Component, Default)]
pub struct Teleport {
    /// Empty unless one is being aimed.
    pub arc: Vec<Vec3>,
    pub landing: Option<Vec3>,
    /// Seconds until the next.
    rest: f32,
}

pub fn teleport(moving: &mut Moving, teleport: &mut Teleport, rules: &LevelRules) {
    let (tuning, wish, feet) = (&moving.comfort.teleport, &moving.me.wish, moving.me.body.feet);
    teleport.rest -= moving.clock.dt;
    let (was_aiming, landing) =
        (!std::mem::take(&mut teleport.arc).is_empty(), teleport.landing.take());
    let side = moving.settings.turning_hand();
    let (hand, is_present) = (moving.input.hands[side], moving.tracking.hands[side].is_present());
    // A pause takes the control away, and that is no letting go.
    let has_begun = (was_aiming && moving.input.earlier().held.contains(&Action::Dash))
        || wish.pressed(moving.input, Action::Dash);
    if !(moving.settings.teleport && has_begun && moving.is_standing() && is_present)
        || wish.is_down
        || moving.input.is_away
    {
        return;
    }
    if wish.holds(moving.input, Action::Dash) {
        let pointer = match moving.input.device {
            Device::Headset => **moving.me.origin * hand.pointer(),
            Device::Flat => moving.head() * Pose::at(Vec3::NEG_Y * moving.me.body.radius),
        };
        let floor = throw(moving, pointer, tuning, &mut teleport.arc);
        teleport.landing = floor.filter(|&floor| {
            let (capsule, centre) = Body { feet: floor, ..*moving.me.body }.capsule();
            (-tuning.lowest.0..=tuning.highest.0).contains(&(floor.y - feet.y))
                && floor.y > rules.lost_below
                && !moving.solids.overlaps(&capsule, centre)
        });
        return;
    }
    match landing {
        None => moving.refuse("nowhere_to_land"),
        Some(_) if teleport.rest > 0.0 => moving.refuse("too_soon"),
        Some(landing) => {
            teleport.rest =
                (landing.distance(feet) / tuning.pace.0.max(f32::EPSILON)).max(tuning.least_rest.0);
            moving.relocation = Some(landing);
            moving.cues.push(Cue::at(CueKind::Footstep, landing).felt_by_both());
        }
    }
}

/// Fills in the arc, and returns its end if that is a floor. It sets out from the body, since a
/// controller may be on the far side of a wall.
fn throw(
    moving: &Moving,
    pointer: Pose,
    tuning: &TeleportTuning,
    arc: &mut Vec<Vec3>,
) -> Option<Vec3> {
    let mut from = moving.middle();
    for nth in 0..=SEGMENTS {
        let time = tuning.longest.0 * f32::from(nth) / f32::from(SEGMENTS);
        let to = pointer.pos
            + (pointer.forward() * tuning.speed.0 + Vec3::NEG_Y * tuning.gravity.0 * time / 2.0)
                * time;
        if let Some(contact) = moving.solids.ray(from, to - from) {
            let end = from.move_towards(to, contact.distance);
            arc.push(end);
            return (contact.normal.y >= moving.tuning.least_upness()).then_some(end);
        }
        arc.push(to);
        from = to;
    }
    None
}
