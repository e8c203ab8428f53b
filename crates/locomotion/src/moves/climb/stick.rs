//! Climbing by the stick: the leading hand reaches for the next hold, and the body follows it. It
//! is for a keyboard, for one hand, and by blinks for a player who teleports.

use bevy::prelude::*;
use parapet_core::{
    cue::{Cue, CueKind},
    grip::{Hold, HoldKind},
    input::Controls,
};

use super::{
    Climb,
    detour::{self, Detour},
    hang::{Hang, real_hand},
    top_out,
};
use crate::{
    holds::{HoldFinder, Place},
    mover::Moving,
    moves::{
        ledge,
        vault::{self, Approach},
    },
};

pub fn steer(moving: &mut Moving, climb: &mut Climb, approach: &Approach) {
    let (stick, threshold) = (moving.input.movement, moving.tuning.push_threshold.0);
    let Climb::Hanging(hang) = climb else {
        return;
    };
    let is_busy = hang.to_go != Vec3::ZERO || hang.rest > 0.0 || hang.swing.is_some();
    if stick.length() <= threshold {
        hang.detour = Detour::Untried;
        return;
    } else if is_busy || hang.zip.is_some() {
        return;
    }
    let is_forward = stick.y >= stick.x.abs();
    let is_looking_down =
        moving.head().forward().y < moving.climbing.stick.descends_below.radians().sin();
    let is_upward = is_forward && !is_looking_down;
    let (facing, hold) = (moving.facing(), moving.me.grips[hang.hand].hold());
    let is_low = hold
        .is_some_and(|it| it.point.y < moving.me.body.feet.y + moving.tuning.ledge.lowest_grip.0);
    if moving.is_standing() && (is_low || !is_upward) {
        if !hold.is_some_and(|it| vault::try_by_hand(moving, climb, approach, it.point)) {
            climb.let_go(moving);
        }
        return;
    }
    let way = match stick.x.abs() > stick.y.abs() {
        true => facing.cross(Vec3::Y) * stick.x.signum(),
        false if is_upward => Vec3::Y,
        false => Vec3::NEG_Y,
    };
    hang.detour.end_unless(is_upward, moving.me.body.feet.y);
    let top = hang.anchor.y + moving.climbing.stick.stride.0;
    if hold.is_some() && (hang.go_round(moving) || hang.reach(moving, way))
        || is_upward && go_over_top(moving, climb, hold, top)
    {
        return;
    }
    // Hand over hand along something overhead.
    if let Climb::Hanging(hang) = climb
        && hold.is_some()
        && way.y != 0.0
        && hang.reach(moving, facing * stick.y.signum())
    {
        return;
    }
    if let Climb::Hanging(hang) = climb
        && is_upward
        && hold.is_some()
        && hang.begin_detour(moving)
    {
        return;
    }
    let was_pushed = |controls: &Controls| controls.movement.length() > threshold;
    if moving.is_standing() && !faces_wall(moving) {
        climb.let_go(moving);
    } else if !was_pushed(moving.input.earlier()) {
        moving.refuse("no_hold");
    }
}

fn go_over_top(moving: &mut Moving, climb: &mut Climb, hold: Option<Hold>, top: f32) -> bool {
    let is_climbing = !moving.is_standing() || faces_wall(moving);
    ledge::try_pull_up(moving, climb)
        || vault::try_over_top(moving, climb, top)
        || is_climbing && hold.is_some_and(|it| top_out::top_out(moving, climb, it))
}

fn faces_wall(moving: &Moving) -> bool {
    room(moving, moving.facing()).is_some_and(|it| it < moving.climbing.stick.stride.0)
}

/// Metres to whatever the body would meet within the longest reach.
fn room(moving: &Moving, way: Vec3) -> Option<f32> {
    let (capsule, centre) = moving.me.body.capsule();
    let reach = way * 2.0 * moving.climbing.stick.stride.0;
    moving.solids.sweep(&capsule, centre, reach).map(|it| it.distance)
}

impl Hang {
    /// If there is an overhang above.
    fn begin_detour(&mut self, moving: &mut Moving) -> bool {
        let Some(room) = room(moving, Vec3::Y).filter(|_| self.detour == Detour::Untried) else {
            return false;
        };
        let tuning = &moving.climbing.stick;
        let rise = tuning.stride.0.max(room + tuning.least_progress.0);
        self.detour = Detour::To(moving.me.body.feet.y + rise, tuning.longest_detour.0);
        self.go_round(moving)
    }

    /// Makes the next reach of a detour, or ends one that leads no further.
    fn go_round(&mut self, moving: &mut Moving) -> bool {
        let Detour::To(height, left) = self.detour else {
            return false;
        };
        let (hand, rise) = (real_hand(moving, self.hand), height - moving.me.body.feet.y);
        let held = moving.me.grips[self.hand].hold().and_then(|it| top_out::place_of(moving, it));
        let is_over = left <= 0.0 || held.is_some_and(|it| detour::is_top(moving, it, rise));
        let Some(way) = (!is_over).then(|| detour::first_way(moving, hand, rise)).flatten() else {
            self.detour = Detour::NoWay;
            return false;
        };
        self.detour = Detour::To(height, left - moving.climbing.stick.stride.0);
        self.reach(moving, way)
    }

    /// Moves the hand to the next hold that way, if there is one.
    fn reach(&mut self, moving: &mut Moving, way: Vec3) -> bool {
        let is_blinking = moving.settings.teleport;
        let is_detour = matches!(self.detour, Detour::To(..));
        let in_blink = moving.climbing.stick.strides_in_blink.max(1);
        let strides = if is_blinking && !is_detour { in_blink } else { 1 };
        let (hand, mut travel) = (real_hand(moving, self.hand), Vec3::ZERO);
        let mut taken = None;
        for _ in 0..strides {
            let Some((place, _)) = next_hold(moving, hand, travel, way, is_detour) else {
                break;
            };
            (travel, taken) = (place.hold.point - hand, Some(place));
        }
        let Some(place) = taken else {
            return false;
        };
        let rot = moving.me.grips[self.hand].hand.rot;
        moving.me.grips[self.hand].held = Some(place.target(self.hand, rot));
        moving.cues.push(Cue::at(CueKind::LedgeGrip, place.hold.point).felt_by(self.hand));
        self.anchor = hand;
        let other = &mut moving.me.grips[self.hand.other()];
        if other.hold().is_some() {
            other.held = None;
        }
        self.move_by(moving, travel);
        true
    }

    pub(super) fn move_by(&mut self, moving: &mut Moving, travel: Vec3) {
        match moving.settings.teleport {
            true => self.blink(moving, travel),
            false => self.to_go = travel,
        }
    }

    /// Returns this step's travel. A body that is pushed aside goes round what is in its way, and
    /// one that is stopped gives up.
    pub(super) fn reach_on(&mut self, moving: &Moving) -> Vec3 {
        let Ok(way) = Dir3::new(self.to_go) else {
            self.to_go = Vec3::ZERO;
            return Vec3::ZERO;
        };
        let (tuning, lag) = (&moving.climbing.stick, self.lag(moving));
        let (capsule, centre) = moving.me.body.capsule();
        let step = self.to_go.clamp_length_max(tuning.speed.0 * moving.clock.dt);
        self.to_go -= step;
        if lag.dot(*way) > tuning.least_progress.0 {
            self.to_go = Vec3::ZERO;
        }
        moving.solids.slide(&capsule, centre, step, |normal| normal)
    }
}

/// For a hand at `hand`, once the body has gone `gone`. It is one that the body can make way toward,
/// and comes with the way that it would make.
pub fn next_hold(
    moving: &Moving,
    hand: Vec3,
    gone: Vec3,
    way: Vec3,
    is_detour: bool,
) -> Option<(Place, Vec3)> {
    let (tuning, solids) = (&moving.climbing.stick, moving.solids);
    let finder = HoldFinder::new(moving.outlines, moving.climbing, moving.tuning);
    let (from, neck) = (hand + gone, moving.me.body.neck() + gone);
    let (capsule, centre) = moving.me.body.capsule();
    let made_toward = |Place { hold: Hold { kind, point, .. }, out, .. }: Place| {
        // An arm bends round the lip of an overhang.
        let elbow = (point + out * tuning.least_progress.0).with_y(neck.y);
        let is_clear = |from| solids.is_in_sight(from, point, tuning.least_progress.0);
        let is_next = !matches!(kind, HoldKind::Line(_))
            && (point - from).dot(way) > tuning.least_progress.0
            && (is_clear(neck)
                || is_detour && solids.is_in_sight(neck, elbow, 0.0) && is_clear(elbow));
        is_next
            .then(|| solids.slide(&capsule, centre + gone, point - from, |normal| normal))
            .filter(|made| made.dot(way) > tuning.least_progress.0 / 2.0)
    };
    [1.0, 2.0].into_iter().find_map(|strides| {
        let near = finder.near(from + way * tuning.stride.0 * strides, tuning.search.0, neck);
        near.into_iter().find_map(|place| Some((place, made_toward(place)?)))
    })
}
