//! Pulling up onto a ledge, by a hand or by the jump button.

use bevy::prelude::*;
use parapet_core::{courier::Body, cue::CueKind};

use super::climb::Climb;
use crate::{footing::floor_below, mover::Moving};

#[derive(Clone, Copy)]
pub struct PullUp {
    top: f32,
    inward: Vec3,
    seconds_left: f32,
}

/// Starts a pull-up if there is a ledge ahead, within reach, with room on it.
pub fn try_pull_up(moving: &mut Moving, climb: &mut Climb) -> bool {
    try_pull_up_to(moving, climb, f32::MAX)
}

/// The same, for a ledge no higher than `ceiling`.
pub fn try_pull_up_to(moving: &mut Moving, climb: &mut Climb, ceiling: f32) -> bool {
    try_pull_up_toward(moving, climb, moving.facing(), ceiling)
}

/// The same, whichever way the player faces.
pub fn try_pull_up_toward(
    moving: &mut Moving,
    climb: &mut Climb,
    inward: Vec3,
    ceiling: f32,
) -> bool {
    if matches!(climb, Climb::PullingUp(_) | Climb::Vaulting(_)) {
        return false;
    }
    let Some((top, ahead)) = find(moving, *moving.me.body, inward, ceiling) else {
        return false;
    };
    climb.let_go(moving);
    if moving.settings.teleport {
        moving.relocation = Some((moving.me.body.feet + ahead).with_y(top));
    } else {
        let seconds_left = moving.tuning.ledge.longest_pull.0;
        *climb = Climb::PullingUp(PullUp { top, inward, seconds_left });
    }
    moving.cue(CueKind::PullUp);
    true
}

/// The height of a ledge that a body could pull up onto, and the level way from its feet to there.
pub fn find(moving: &Moving, body: Body, inward: Vec3, ceiling: f32) -> Option<(f32, Vec3)> {
    let (tuning, solids) = (&moving.tuning.ledge, moving.solids);
    let least_upness = moving.tuning.least_upness();
    // It slides past whatever it only brushes.
    let (capsule, centre) =
        Body { radius: (body.radius - tuning.brushes.0).max(body.radius / 2.0), ..body }.capsule();
    // A parapet may be thin, so look at two distances.
    [0.5, 1.0].into_iter().find_map(|share| {
        let ahead = inward * (body.radius + tuning.ahead.0 * share);
        let from = body.feet + ahead + Vec3::Y * tuning.highest.0;
        let top =
            floor_below(solids, from, tuning.highest.0 - body.step_height, least_upness)?.height;
        let rise = Vec3::Y * (top - body.feet.y);
        let is_clear = solids.sweep(&capsule, centre, rise).is_none()
            && solids.sweep(&capsule, centre + rise, ahead).is_none();
        (is_clear && top <= ceiling && !would_wedge(moving, body, rise)).then_some((top, ahead))
    })
}

/// What is brushed on both sides leaves no room to slide past.
fn would_wedge(moving: &Moving, body: Body, rise: Vec3) -> bool {
    let (capsule, centre) = body.capsule();
    moving.solids.slide(&capsule, centre, rise, |normal| normal).y < rise.y / 2.0
}

pub fn pull_up(moving: &mut Moving, climb: &mut Climb) {
    let Climb::PullingUp(PullUp { top, inward, seconds_left }) = climb else {
        return;
    };
    let (tuning, me) = (&moving.tuning.ledge, &mut moving.me);
    *seconds_left -= moving.clock.dt;
    let to_go = *top - me.body.feet.y;
    me.velocity.y = (to_go / tuning.pull_ease.0.max(f32::EPSILON))
        .clamp(tuning.step_speed.0, tuning.pull_speed.0.max(tuning.step_speed.0));
    let shortfall = tuning.step_speed.0 - me.velocity.dot(*inward);
    **me.velocity += *inward * shortfall.max(0.0);
    if to_go <= 0.0 || *seconds_left <= 0.0 {
        *climb = Climb::None;
    }
}
