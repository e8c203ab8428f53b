//! Guards stand in the way. They stop a body and never push it, since that would move the view.

use bevy::prelude::*;
use parapet_core::{
    guard::{Alert, Guard},
    math::horizontal,
};

use crate::mover::Moving;

/// The part of `travel` that goes into no guard. The velocity loses the same.
pub fn stop_at_guards(moving: &mut Moving, mut travel: Vec3) -> Vec3 {
    let (size, body) = (&moving.climbing.guard, *moving.me.body);
    for &Guard { pos: guard, alert, .. } in moving.guards {
        let apart = if alert == Alert::Held { size.held_at.0 } else { size.radius.0 + body.radius };
        let is_level = (-body.height..size.height.0).contains(&(body.feet.y - guard.y));
        let (out, distance) = horizontal(body.feet - guard).normalize_and_length();
        let gap = (distance - apart).max(0.0);
        let excess = -travel.dot(out) - gap;
        let passes_by = || {
            let aside = horizontal(guard - body.feet).reject_from(horizontal(travel));
            aside.length() > apart
        };
        if is_level && distance > 0.0 && excess > 0.0 && !passes_by() {
            travel += out * excess;
            let into = moving.me.velocity.dot(out).min(0.0);
            **moving.me.velocity -= out * into;
        }
    }
    travel
}
