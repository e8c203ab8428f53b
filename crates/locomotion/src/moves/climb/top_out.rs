//! Gets a climber who uses the stick onto the ledge that they hold, from wherever they hang.

use bevy::prelude::*;
use parapet_core::{
    courier::Body,
    grip::{Hold, HoldKind},
    math::horizontal,
};

use super::Climb;
use crate::{
    holds::{HoldFinder, Place},
    mover::Moving,
    moves::ledge,
};

/// Pulls up, whichever way the player faces, or first moves the body to where it can.
pub fn top_out(moving: &mut Moving, climb: &mut Climb, hold: Hold) -> bool {
    let Some(place) = place_of(moving, hold) else {
        return false;
    };
    let (inward, ceiling) = way_onto(moving, place);
    if ledge::try_pull_up_toward(moving, climb, inward, ceiling) {
        return true;
    }
    let (Some(stance), Climb::Hanging(hang)) = (stance_under(moving, place), climb) else {
        return false;
    };
    let (capsule, centre) = moving.me.body.capsule();
    let way = stance - moving.me.body.feet;
    // Out from under it, and then up.
    let steps = [-inward * way.dot(-inward).max(0.0), way.with_y(way.y.max(0.0))];
    let made = steps.map(|it| moving.solids.slide(&capsule, centre, it, |normal| normal));
    let step = made.into_iter().find(|it| it.length() > moving.tuning.ledge.brushes.0);
    step.inspect(|&step| hang.move_by(moving, step)).is_some()
}

/// With the face that it is on, if it is a ledge.
pub fn place_of(moving: &Moving, hold: Hold) -> Option<Place> {
    let finder = HoldFinder::new(moving.outlines, moving.climbing, moving.tuning);
    let near = finder.near(hold.point, moving.tuning.ledge.brushes.0, moving.me.body.neck());
    near.into_iter().find(|it| it.hold.kind == HoldKind::Ledge)
}

/// Where the feet hang for a pull-up onto it. None if there is no room for one.
pub fn stance_under(moving: &Moving, place: Place) -> Option<Vec3> {
    let (tuning, body) = (&moving.climbing.stick, *moving.me.body);
    let (inward, ceiling) = way_onto(moving, place);
    let below = moving.tuning.ledge.highest.0 - tuning.stride.0;
    let feet =
        place.hold.point - inward * (body.radius + tuning.least_progress.0) - Vec3::Y * below;
    let is_ledge = place.hold.kind == HoldKind::Ledge;
    (is_ledge && ledge::find(moving, Body { feet, ..body }, inward, ceiling).is_some())
        .then_some(feet)
}

/// The way inward, and the highest floor that counts as the ledge's own.
fn way_onto(moving: &Moving, place: Place) -> (Vec3, f32) {
    (-horizontal(place.out).normalize_or_zero(), place.hold.point.y + moving.climbing.least_rise.0)
}
