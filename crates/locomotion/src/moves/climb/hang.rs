//! Takes and leaves holds, and keeps the leading hand where it took hold.

use bevy::prelude::*;
use parapet_core::{
    grip::{Graspable, HoldKind},
    math::{Side, horizontal},
};

use super::{
    Climb, bears_weight,
    detour::Detour,
    fling::{self, Momentum},
    stick,
    swing::Swing,
    zip::Zip,
};
use crate::{
    mover::Moving,
    moves::{
        ledge,
        vault::{self, Approach},
    },
};

#[derive(Clone, Copy)]
pub struct Hang {
    pub(super) hand: Side,
    /// The body moves so that the real hand stays here.
    pub(super) anchor: Vec3,
    /// How fast a swing, a line, the stick or a partner is moving that.
    pub(super) anchor_velocity: Vec3,
    /// What is left of a reach by the stick.
    pub(super) to_go: Vec3,
    pub(super) detour: Detour,
    /// Seconds until it may blink again.
    pub(super) rest: f32,
    pub(super) swing: Option<Swing>,
    pub(super) zip: Option<Zip>,
    pub(super) momentum: Momentum,
    /// Where a partner's hand last was.
    partner: Option<Vec3>,
    /// The feet's height when the body last stood or was caught.
    began_at: f32,
    /// A standing player has a hand on something low, and does not mean to go over it.
    is_leaning: bool,
    /// False while the hand's pose is in doubt. The body then hangs still.
    is_following: bool,
    /// The play space's turn in the last step.
    turn: Quat,
}

/// Where the real hand is. The view lags the feet over a step, and the hand with it, which is no pull.
pub(super) fn real_hand(moving: &Moving, side: Side) -> Vec3 {
    **moving.me.origin * moving.input.hands[side].pose.pos - Vec3::Y * moving.me.body.step_lag
}

pub fn take_or_leave_holds(moving: &mut Moving, climb: &mut Climb, approach: &Approach) {
    slip_trailing_hands(moving, climb);
    let grips = &moving.me.grips;
    let bearing = Side::BOTH.into_iter().filter(|&side| bears_weight(&grips[side]));
    let newest = bearing.min_by(|&a, &b| grips[a].held_for.total_cmp(&grips[b].held_for));
    match (*climb, newest) {
        _ if moving.me.wish.is_down => climb.let_go(moving),
        (Climb::Hanging(hang), None) => leave(moving, climb, hang),
        (Climb::Hanging(hang), Some(side)) if side == hang.hand => {}
        (Climb::Vaulting(_), _) | (_, None) => {}
        (_, Some(side)) => take(moving, climb, side, approach),
    }
    stick::steer(moving, climb, approach);
    // A blink has moved the anchor, and the body gets there in the next step.
    if let (Climb::Hanging(hang), None) = (&mut *climb, moving.relocation) {
        match hang.follow(moving) {
            false => {
                moving.me.grips[hang.hand].held = None;
                **moving.me.velocity = hang.anchor_velocity;
                *climb = Climb::None;
            }
            true if hang.is_pulling_over(moving) => {
                // The side of a ladder leads over the top as well as the ledge beside it does.
                let level = moving.me.grips[hang.hand].hold().map_or(f32::MAX, |it| it.point.y);
                ledge::try_pull_up_to(moving, climb, level + moving.climbing.least_rise.0);
            }
            true => {}
        }
    }
}

fn slip_trailing_hands(moving: &mut Moving, climb: &Climb) {
    for side in Side::BOTH {
        let is_leading = matches!(climb, Climb::Hanging(hang) if hang.hand == side);
        let (hand, grip) = (real_hand(moving, side), &mut moving.me.grips[side]);
        let is_off = |point: Vec3| point.distance(hand) > moving.climbing.trailing_slips_at.0;
        let is_sure = moving.tracking.hands[side].is_settled() && !grip.is_parked;
        if climb.is_active()
            && !is_leading
            && is_sure
            && grip.hold().is_some_and(|it| is_off(it.point))
        {
            grip.held = None;
        }
    }
}

fn take(moving: &mut Moving, climb: &mut Climb, side: Side, approach: &Approach) {
    let (hold, velocity) = (moving.me.grips[side].hold(), **moving.me.velocity);
    let earlier = if let Climb::Hanging(hang) = *climb { Some(hang) } else { None };
    if earlier.is_none()
        && hold.is_some_and(|it| vault::try_by_hand(moving, climb, approach, it.point))
    {
        return;
    }
    // It closed in the last step, and has been pulling since.
    let [now, then] = [&**moving.input, moving.input.earlier()].map(|it| it.hands[side].pose.pos);
    let began_at = earlier.map_or(moving.me.body.feet.y, |it| it.began_at);
    let is_low = hold.is_some_and(|it| it.point.y < began_at + moving.tuning.ledge.lowest_grip.0);
    let mut hang = Hang {
        hand: side,
        anchor: real_hand(moving, side) + moving.me.origin.rot * (then - now),
        anchor_velocity: Vec3::ZERO,
        to_go: Vec3::ZERO,
        detour: Detour::Untried,
        rest: earlier.map_or(0.0, |it| it.rest),
        swing: None,
        zip: hold.and_then(|hold| Zip::on(hold, velocity)),
        momentum: earlier.map(|it| it.momentum).unwrap_or_default(),
        partner: None,
        began_at,
        is_leaning: is_low && earlier.map_or(moving.is_standing(), |it| it.is_leaning),
        is_following: true,
        turn: moving.me.origin.rot,
    };
    if let Some(bar) = hold.filter(|it| it.kind == HoldKind::Bar && earlier.is_none()) {
        hang.swing = Swing::under(bar, moving);
        let swung = hang.swing.map_or(Vec3::ZERO, |it| it.velocity(&moving.climbing.swing));
        hang.momentum = Momentum(horizontal(velocity) - swung);
    }
    *climb = Climb::Hanging(hang);
}

/// A hand that lets go low down, at the top of something, was getting onto it.
fn leave(moving: &mut Moving, climb: &mut Climb, hang: Hang) {
    *climb = Climb::None;
    let is_flung = fling::fling(moving, &hang);
    if !is_flung && hang.is_high_over_hand(moving) {
        ledge::try_pull_up_to(moving, climb, hang.anchor.y + moving.tuning.ledge.hand_reach.0);
    }
}

impl Hang {
    /// False once the hand has really been dragged off. One that jumps that far holds from there.
    fn follow(&mut self, moving: &Moving) -> bool {
        let (head, track) = (&moving.tracking.head, &moving.tracking.hands[self.hand]);
        let is_parked = moving.me.grips[self.hand].is_parked || moving.input.is_interrupted;
        let is_sure = track.is_settled() && track.velocity.is_some() && head.is_settled();
        let was_following = std::mem::replace(&mut self.is_following, is_sure && !is_parked);
        let hand = real_hand(moving, self.hand);
        // A turn is about the head, so it swings the hand round. That must not move the view.
        let turn = moving.me.origin.rot;
        let arm = moving.input.hands[self.hand].pose.pos - moving.input.head.pos;
        self.anchor += turn * arm - std::mem::replace(&mut self.turn, turn) * arm;
        // A floor holds a rider up above a line that is going down.
        let gap = hand - self.anchor;
        let gap = if self.zip.is_some() && gap.y > 0.0 { horizontal(gap) } else { gap };
        let is_off = self.is_following && gap.length() > moving.tuning.ledge.slips_at.0;
        if is_parked || is_off && !was_following {
            self.anchor = hand;
        }
        let hold = moving.me.grips[self.hand].held.map_or(hand, |it| it.pose.pos);
        let is_elsewhere =
            hold.distance(moving.middle()) > moving.tuning.ledge.highest.0 + moving.me.body.height;
        !(is_off && was_following || is_elsewhere)
    }

    fn is_high_over_hand(&self, moving: &Moving) -> bool {
        self.anchor.y < moving.head().pos.y - moving.tuning.ledge.over_at.0
            && moving.me.body.feet.y > self.began_at + moving.climbing.least_rise.0
            && !moving.is_standing()
            && !self.is_leaning
    }

    fn is_pulling_over(&self, moving: &Moving) -> bool {
        let [grip, other] = [self.hand, self.hand.other()].map(|side| &moving.me.grips[side]);
        match grip.what() {
            Some(Graspable::Hold(hold)) => {
                let is_going_on = other
                    .hold()
                    .is_some_and(|it| it.point.y > hold.point.y + moving.climbing.least_rise.0);
                self.zip.is_none()
                    && self.is_following
                    && !is_going_on
                    && moving.me.body.feet.y < hold.point.y
                    && self.is_high_over_hand(moving)
            }
            _ => moving.me.body.feet.y > self.began_at + moving.climbing.least_rise.0,
        }
    }

    /// How far the body has fallen behind.
    pub(super) fn lag(&self, moving: &Moving) -> Vec3 {
        match self.is_following {
            true => self.anchor - real_hand(moving, self.hand),
            false => Vec3::ZERO,
        }
    }

    /// Goes that way in one go, as far as the body can, behind a fade.
    pub(super) fn blink(&mut self, moving: &mut Moving, travel: Vec3) {
        let (capsule, centre) = moving.me.body.capsule();
        let made = moving.solids.slide(&capsule, centre, travel, |normal| normal);
        moving.relocation = Some(moving.me.body.feet + made);
        (self.anchor, self.rest) = (self.anchor + made, moving.climbing.stick.blink_every.0);
    }

    fn partners_travel(&mut self, moving: &Moving) -> Vec3 {
        let held = moving.me.grips[self.hand].held;
        let now =
            held.filter(|it| matches!(it.what, Graspable::Partner { .. })).map(|it| it.pose.pos);
        std::mem::replace(&mut self.partner, now)
            .zip(now)
            .map_or(Vec3::ZERO, |(then, now)| now - then)
    }
}

/// The body goes no faster than the hand that moves it, but for a little to catch up. So a body
/// that comes free of a corner is not catapulted.
pub fn hang(moving: &mut Moving, climb: &mut Climb) {
    let dt = moving.clock.dt;
    let Climb::Hanging(hang) = climb else {
        return;
    };
    if dt == 0.0 {
        return;
    }
    hang.rest -= dt;
    hang.momentum.fade(dt, &moving.climbing.fling);
    let lag = hang.lag(moving);
    let travel = hang.partners_travel(moving)
        + hang.reach_on(moving)
        + hang.swing_on(moving)
        + hang.zip_on(moving);
    (hang.anchor, hang.anchor_velocity) = (hang.anchor + travel, travel / dt);
    let hand_speed = moving.tracking.hands[hang.hand].velocity.unwrap_or_default().length();
    let fastest = (hand_speed * moving.clock.real_dt / dt + moving.climbing.catch_up.0)
        .min(moving.tuning.ledge.pull_speed.0);
    // A long frame's pull is spread over all its steps.
    let pull = (lag / (dt * moving.clock.steps_left as f32)).clamp_length_max(fastest);
    **moving.me.velocity =
        if moving.relocation.is_some() { Vec3::ZERO } else { hang.anchor_velocity + pull };
}
