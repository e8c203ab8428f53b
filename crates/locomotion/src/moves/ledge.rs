//! Getting up onto a ledge: by hanging from a hand and pulling, or by the jump button.

use bevy::prelude::*;
use parapet_core::{Avatar, Cue, CueKind, Device, LocalPlayer, Side, horizontal};

use crate::{footing::floor_below, mover::Moving};

#[derive(Component, Clone, Copy, Default)]
pub enum Climb {
    #[default]
    None,
    /// The body moves so that the hand stays at `hold`.
    Hanging {
        hand: Side,
        hold: Vec3,
        top: f32,
    },
    PullingUp {
        top: f32,
        inward: Vec3,
        seconds_left: f32,
    },
}

impl Climb {
    pub fn is_active(self) -> bool {
        !matches!(self, Self::None)
    }

    pub fn is_hanging(self) -> bool {
        matches!(self, Self::Hanging { .. })
    }
}

/// Starts a pull-up if there is a ledge ahead, within reach, with room on it.
pub fn try_pull_up(moving: &mut Moving, climb: &mut Climb) -> bool {
    let (tuning, body, solids) = (&moving.tuning.ledge, *moving.me.body, &moving.solids);
    if matches!(climb, Climb::PullingUp { .. }) {
        return false;
    }
    let (inward, least_upness) = (moving.facing(), moving.tuning.least_upness());
    let (capsule, centre) = body.capsule();
    // A parapet may be thin, so look at two distances.
    let ledge = [0.5, 1.0].into_iter().find_map(|share| {
        let ahead = inward * (body.radius + tuning.ahead.0 * share);
        let from = body.feet + ahead + Vec3::Y * tuning.highest.0;
        let top =
            floor_below(solids, from, tuning.highest.0 - body.step_height, least_upness)?.height;
        let rise = Vec3::Y * (top - body.feet.y);
        let is_clear = solids.sweep(&capsule, centre, rise).is_none()
            && solids.sweep(&capsule, centre + rise, ahead).is_none();
        is_clear.then_some(top)
    });
    if let Some(top) = ledge {
        *climb = Climb::PullingUp { top, inward, seconds_left: tuning.longest_pull.0 };
        moving.cue(CueKind::PullUp);
    }
    ledge.is_some()
}

pub fn grip_ledge(mut moving: Moving, player: Single<(&mut Climb, &Avatar), With<LocalPlayer>>) {
    let (mut climb, avatar) = player.into_inner();
    for side in Side::BOTH {
        let (tuning, controller) = (&moving.tuning.ledge, moving.input.hands[side]);
        let hand = **moving.me.origin * controller.pose.pos;
        let is_free = moving.input.device == Device::Headset
            && controller.tracked
            && avatar.hands[side].holding.is_none()
            && !moving.me.wish.is_down;
        let is_closed = is_free && controller.grip > tuning.grip.0;
        if let Climb::Hanging { hand: hanging, hold, top } = *climb
            && hanging == side
        {
            if !is_closed || hand.distance(hold) > tuning.slips_at.0 {
                *climb = Climb::None;
            } else if hand.y < moving.head().pos.y - tuning.over_at.0
                && moving.me.body.feet.y < top
                && !moving.is_standing()
            {
                try_pull_up(&mut moving, &mut climb);
            }
        } else if is_closed
            && moving.input.earlier().hands[side].grip <= tuning.grip.0
            && let Some(top) = ledge_under(&moving, hand)
        {
            *climb = Climb::Hanging { hand: side, hold: hand, top };
            moving.cues.write(Cue::at(CueKind::LedgeGrip, hand).felt_by(side));
        }
    }
}

/// The height of the ledge that a hand would hold if it closed there.
fn ledge_under(moving: &Moving, hand: Vec3) -> Option<f32> {
    let (tuning, body) = (&moving.tuning.ledge, *moving.me.body);
    let (reach, least_upness) = (tuning.hand_reach.0, moving.tuning.least_upness());
    let under =
        |at: Vec3| floor_below(&moving.solids, at + Vec3::Y * reach, 2.0 * reach, least_upness);
    // The fingers may be a little short of the edge.
    let onward = horizontal(hand - body.feet).normalize_or_zero() * reach;
    let top = under(hand).or_else(|| under(hand + onward))?.height;
    let lowest = if moving.is_standing() { tuning.lowest_grip.0 } else { body.step_height };
    (top > body.feet.y + lowest).then_some(top)
}

/// One of the few moves that replace the velocity: a hand on a ledge holds the body still.
pub fn climb(mut moving: Moving, mut climb: Single<&mut Climb>) {
    let (tuning, dt) = (&moving.tuning.ledge, moving.clock.dt);
    let me = &mut *moving.me;
    match &mut **climb {
        Climb::Hanging { hand, hold, .. } if dt > 0.0 => {
            // The view lags the feet over a step, and the hand with it. That is not a pull.
            let hand =
                **me.origin * moving.input.hands[*hand].pose.pos - Vec3::Y * me.body.step_lag;
            **me.velocity = ((*hold - hand) / dt).clamp_length_max(tuning.pull_speed.0);
        }
        Climb::PullingUp { top, inward, seconds_left } => {
            *seconds_left -= dt;
            let to_go = *top - me.body.feet.y;
            me.velocity.y = (to_go / tuning.pull_ease.0.max(f32::EPSILON))
                .clamp(tuning.step_speed.0, tuning.pull_speed.0.max(tuning.step_speed.0));
            let shortfall = tuning.step_speed.0 - me.velocity.dot(*inward);
            **me.velocity += *inward * shortfall.max(0.0);
            if to_go <= 0.0 || *seconds_left <= 0.0 {
                **climb = Climb::None;
            }
        }
        _ => {}
    }
}
