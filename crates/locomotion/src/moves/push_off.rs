//! An empty hand that is driven into a wall or a table pushes the body off it.

use parapet_core::{
    cue::{Cue, CueKind},
    input::Action,
    math::{Side, horizontal},
};

use super::{
    climb::Climb,
    vault::{self, Approach},
};
use crate::mover::Moving;

/// It raises the speed away from the surface to the hand's own, and never adds to it.
pub fn push_off(moving: &mut Moving, climb: &mut Climb, approach: &Approach) {
    if climb.is_active() || moving.me.wish.is_down || !moving.input.are_swings_meant() {
        return;
    }
    let tuning = &moving.climbing.push_off;
    let is_running = horizontal(approach.velocity).length() > moving.climbing.vault.running.0;
    for side in Side::BOTH {
        let is_closed = moving.input.hands[side].grip > moving.tuning.ledge.grip.0;
        let slowest = match is_closed || moving.input.holds(Action::Shove) {
            true => tuning.closed,
            false if is_running || !moving.is_standing() => tuning.open,
            false => continue,
        };
        let swing = moving.me.origin.rot * moving.tracking.hands[side].velocity.unwrap_or_default();
        if swing.length() < slowest.0 || !moving.me.grips.is_empty(side) {
            continue;
        }
        let (hand, way) = (moving.me.grips[side].hand.pos, swing.normalize_or_zero());
        let Some(surface) = moving.solids.opaque_ray(hand, way * tuning.touch.0) else {
            continue;
        };
        let (point, normal) = (hand + way * surface.distance, surface.normal);
        let speed = (-swing.dot(normal)).min(tuning.fastest.0);
        if speed < slowest.0 || point.y < moving.me.body.feet.y + moving.me.body.step_height {
            continue;
        }
        if normal.y >= moving.tuning.least_upness()
            && vault::try_by_hand(moving, climb, approach, point)
        {
            return;
        }
        let shortfall = speed * moving.settings.fling - moving.me.velocity.dot(normal).max(0.0);
        if shortfall > 0.0 {
            let against = moving.me.velocity.dot(normal).min(0.0);
            **moving.me.velocity += normal * (shortfall - against);
            moving.me.wall.ignored_for = moving.tuning.wall.ignored_after_jump.0;
            // The rest of a shove only makes up for friction.
            if shortfall > (speed * moving.settings.fling).max(slowest.0) / 2.0 {
                moving.cues.push(Cue::at(CueKind::PushOff, point).felt_by(side));
            }
        }
    }
}
