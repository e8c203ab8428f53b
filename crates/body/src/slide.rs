//! Slides the body after the head, as far as walls and edges allow, and puts the two together
//! again after a recentre.

use bevy::prelude::*;
use parapet_core::{
    Action, Body, Clock, Controls, Input, Interrupted, Mode, Origin, Solids, Tracking, horizontal,
    units::Metres,
};

use crate::{
    fade::Blink,
    lean::lean_beyond,
    tuning::{BodyTuning, CalibrationTuning},
};

/// How far the body has slid since the head jumped. None if it has not jumped lately.
#[derive(Component, Default)]
pub struct SlidSinceJump(Option<Vec3>);

pub fn recentre(
    (input, tracking, tuning): (Input, Res<Tracking>, Res<BodyTuning>),
    solids: Solids,
    player: Single<(&mut Origin, &mut Body, &mut SlidSinceJump)>,
) {
    let (mut origin, mut body, mut slid) = player.into_inner();
    if input.pressed(Action::Recentre) {
        // The runtime has moved the play space under the head, in this frame or a few before.
        **origin = **origin * tracking.undo_head_jumps().unwrap_or_default();
        let back = slide(&solids, &body, -slid.0.take().unwrap_or_default());
        body.feet += back;
        body.heading = (**origin * input.head).yaw();
    } else if !input.is_away && !input.earlier().is_away {
        return;
    }
    // A head that has left a blocked body behind comes back to it, as does a headset that is
    // carried about the room.
    let excess = lean_beyond(tuning.leeway, body.feet, **origin * input.head.pos);
    origin.pos -= excess;
}

pub fn slide_after_head(
    (clock, controls): (Res<Clock>, Res<Controls>),
    (tracking, interrupted): (Res<Tracking>, Res<Interrupted>),
    (tuning, edges): (Res<BodyTuning>, Res<CalibrationTuning>),
    solids: Solids,
    mut blink: ResMut<Blink>,
    player: Single<(&mut Body, &mut Origin, &mut SlidSinceJump, &Mode)>,
    mut seconds_past_edge: Local<f32>,
) {
    let (mut body, mut origin, mut slid, mode) = player.into_inner();
    let head = **origin * controls.head.pos;
    let free = slide(&solids, &body, lean_beyond(tuning.leeway, body.feet, head));
    let is_on_floor = matches!(mode, Mode::Ground | Mode::Slide | Mode::Down);
    let mut way = if is_on_floor { stop_at_edge(&solids, &body, free) } else { free };
    let is_past_edge =
        |limit: Metres| way != free && horizontal(head - body.feet - way).length() > limit.0;
    let (farthest, longest) = edges.peering;
    *seconds_past_edge = if is_past_edge(farthest) { *seconds_past_edge + clock.dt } else { 0.0 };
    if tracking.undo_head_jumps().is_some() {
        *slid.0.get_or_insert_default() += way;
    } else if **interrupted {
        // A step up to the menu is no more meant to leave the roof than a jump is.
        slid.0 = Some(Vec3::ZERO);
    } else if slid.0.take().is_some() && is_past_edge(edges.jumped_past_edge) {
        origin.pos -= lean_beyond(tuning.leeway, body.feet + way, head);
        blink.0 = 1.0;
    } else if *seconds_past_edge > longest.0 {
        way = free;
    }
    body.feet += way;
}

fn slide(solids: &Solids, body: &Body, travel: Vec3) -> Vec3 {
    let (capsule, centre) = body.capsule();
    let as_wall = |normal: Vec3| horizontal(normal).normalize_or(normal);
    horizontal(solids.slide(&capsule, centre, travel, as_wall))
}

/// The part of a level way that has a floor under it.
fn stop_at_edge(solids: &Solids, body: &Body, way: Vec3) -> Vec3 {
    /// Beyond these, the strides are longer than the body is wide.
    const MOST_STRIDES: f32 = 64.0;
    let strides = (way.length() / body.radius.max(f32::EPSILON)).ceil().min(MOST_STRIDES);
    let (step, mut floor) = (Vec3::Y * body.step_height, body.feet);
    for nth in 0..strides as u32 {
        let above = floor + way / strides + step;
        let Some(contact) = solids.ray(above, -2.0 * step) else {
            return way * nth as f32 / strides;
        };
        floor = above - Vec3::Y * contact.distance;
    }
    way
}
