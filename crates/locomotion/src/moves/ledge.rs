//! Getting up onto a ledge: by hanging from a hand and pulling, or by the jump button.

use bevy::prelude::*;
use parapet_core::{
    cue::{Cue, CueKind},
    input::{Device, Input},
    math::{Side, horizontal},
};

use crate::{footing::floor_below, mover::Moving};

#[derive(Component, Clone, Copy, Default)]
pub enum Climb {
    #[default]
    None,
    Hanging(Hang),
    PullingUp {
        top: f32,
        inward: Vec3,
        seconds_left: f32,
    },
}

#[derive(Clone, Copy)]
pub struct Hang {
    hand: Side,
    /// The body moves so that the hand stays here.
    hold: Vec3,
    top: f32,
    /// False while the hand's pose is in doubt. The body then hangs still.
    is_following: bool,
    /// After a menu, the hand holds on until it is next squeezed.
    is_latched: bool,
}

impl Climb {
    pub fn is_active(self) -> bool {
        !matches!(self, Self::None)
    }

    pub fn is_hanging(self) -> bool {
        matches!(self, Self::Hanging(_))
    }
}

/// Starts a pull-up if there is a ledge ahead, within reach, with room on it.
pub fn try_pull_up(moving: &mut Moving, climb: &mut Climb) -> bool {
    let (tuning, body, solids) = (&moving.tuning.ledge, *moving.me.body, moving.solids);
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

pub fn latch_grip(mut couriers: Query<(&Input, &mut Climb)>) {
    for (input, mut climb) in &mut couriers {
        if let Climb::Hanging(hang) = &mut *climb {
            hang.is_latched |= input.is_interrupted;
        }
    }
}

pub fn grip_ledge(moving: &mut Moving, climb: &mut Climb) {
    for side in Side::BOTH {
        let (tuning, controller) = (&moving.tuning.ledge, moving.input.hands[side]);
        let hand = **moving.me.origin * controller.pose.pos;
        let is_free = moving.avatar.hands[side].holding.is_none() && !moving.me.wish.is_down;
        let is_closed = moving.input.device == Device::Headset && controller.grip > tuning.grip.0;
        if let Climb::Hanging(hang) = &mut *climb
            && hang.hand == side
        {
            if hang.is_latched && is_closed && !moving.input.is_interrupted {
                (hang.is_latched, hang.hold) = (false, hand);
            }
            if !is_free || !(is_closed || hang.is_latched) || !hang.follow(hand, moving) {
                // The body may be catching up with a jump of the hand, which is no fling.
                let speed = moving.tracking.hands[side].velocity.unwrap_or_default().length();
                **moving.me.velocity = moving.me.velocity.clamp_length_max(speed);
                *climb = Climb::None;
            } else if hang.is_following
                && hand.y < moving.head().pos.y - tuning.over_at.0
                && moving.me.body.feet.y < hang.top
                && !moving.is_standing()
            {
                try_pull_up(moving, climb);
            }
        } else if is_free
            && is_closed
            && controller.tracked
            && moving.input.earlier().hands[side].grip <= tuning.grip.0
            && let Some(top) = ledge_under(moving, hand)
        {
            let hang = Hang { hand: side, hold: hand, top, is_following: true, is_latched: false };
            *climb = Climb::Hanging(hang);
            moving.cues.push(Cue::at(CueKind::LedgeGrip, hand).felt_by(side));
        }
    }
}

impl Hang {
    /// False once the hand has really been dragged off. One that jumps that far holds from there.
    fn follow(&mut self, hand: Vec3, moving: &Moving) -> bool {
        let (head, track) = (&moving.tracking.head, &moving.tracking.hands[self.hand]);
        let is_sure = track.is_settled() && track.velocity.is_some() && head.is_settled();
        let was_following = std::mem::replace(&mut self.is_following, is_sure && !self.is_latched);
        let is_off = self.is_following && hand.distance(self.hold) > moving.tuning.ledge.slips_at.0;
        if is_off && !was_following {
            self.hold = hand;
        }
        !(is_off && was_following)
    }
}

/// The height of the ledge that a hand would hold if it closed there.
fn ledge_under(moving: &Moving, hand: Vec3) -> Option<f32> {
    let (tuning, body) = (&moving.tuning.ledge, *moving.me.body);
    let (reach, least_upness) = (tuning.hand_reach.0, moving.tuning.least_upness());
    let under =
        |at: Vec3| floor_below(moving.solids, at + Vec3::Y * reach, 2.0 * reach, least_upness);
    // The fingers may be a little short of the edge.
    let onward = horizontal(hand - body.feet).normalize_or_zero() * reach;
    let top = under(hand).or_else(|| under(hand + onward))?.height;
    let lowest = if moving.is_standing() { tuning.lowest_grip.0 } else { body.step_height };
    // The arm goes straight there, or up and then over the edge, but not through a wall.
    let (neck, over) = (body.neck(), hand.with_y(top + reach));
    let is_clear = |from: Vec3, to: Vec3| moving.solids.ray(from, to - from).is_none();
    let is_reached =
        [neck, neck.with_y(over.y)].iter().any(|&via| is_clear(neck, via) && is_clear(via, over));
    (top > body.feet.y + lowest && is_reached).then_some(top)
}

/// One of the few moves that replace the velocity: a hand on a ledge holds the body still.
pub fn climb(moving: &mut Moving, climb: &mut Climb) {
    let (tuning, dt) = (&moving.tuning.ledge, moving.clock.dt);
    let me = &mut moving.me;
    match climb {
        Climb::Hanging(hang) if !hang.is_following => **me.velocity = Vec3::ZERO,
        Climb::Hanging(Hang { hand, hold, .. }) if dt > 0.0 => {
            // The view lags the feet over a step, and the hand with it. That is not a pull.
            let hand =
                **me.origin * moving.input.hands[*hand].pose.pos - Vec3::Y * me.body.step_lag;
            // A long frame's pull is spread over all its steps.
            let seconds = dt * moving.clock.steps_left as f32;
            **me.velocity = ((*hold - hand) / seconds).clamp_length_max(tuning.pull_speed.0);
        }
        Climb::PullingUp { top, inward, seconds_left } => {
            *seconds_left -= dt;
            let to_go = *top - me.body.feet.y;
            me.velocity.y = (to_go / tuning.pull_ease.0.max(f32::EPSILON))
                .clamp(tuning.step_speed.0, tuning.pull_speed.0.max(tuning.step_speed.0));
            let shortfall = tuning.step_speed.0 - me.velocity.dot(*inward);
            **me.velocity += *inward * shortfall.max(0.0);
            if to_go <= 0.0 || *seconds_left <= 0.0 {
                *climb = Climb::None;
            }
        }
        _ => {}
    }
}
