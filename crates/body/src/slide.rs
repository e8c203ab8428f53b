//! Slides the body after the head, as far as walls and edges allow, and puts the two together
//! again after a recentre.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    courier::{Body, Origin},
    input::{Action, Input, Tracking},
    math::horizontal,
    physics::Solids,
    time::Clock,
    units::Metres,
};

use crate::{
    fade::Blink,
    lean::lean_beyond,
    tuning::{BodyTuning, CalibrationTuning},
};

#[derive(Component, Default)]
pub struct Sliding {
    /// How far the body has slid since the head jumped. None if it has not jumped lately.
    since_jump: Option<Vec3>,
    seconds_past_edge: f32,
}

pub fn recentre(
    tuning: Res<BodyTuning>,
    solids: Solids,
    mut couriers: Query<(&Input, &Tracking, &mut Origin, &mut Body, &mut Sliding)>,
) {
    for (input, tracking, mut origin, mut body, mut slid) in &mut couriers {
        if input.pressed(Action::Recentre) {
            // The runtime has moved the play space under the head, in this frame or a few before.
            **origin = **origin * tracking.undo_head_jumps().unwrap_or_default();
            let back = slide(&solids, &body, -slid.since_jump.take().unwrap_or_default());
            body.feet += back;
            body.heading = (**origin * input.head).yaw();
        } else if !input.is_away && !input.earlier().is_away {
            continue;
        }
        // A head that has left a blocked body behind comes back to it, as does a headset that is
        // carried about the room.
        let excess = lean_beyond(tuning.leeway, body.feet, **origin * input.head.pos);
        origin.pos -= excess;
    }
}

pub fn slide_after_head(
    (clock, tuning, edges): (Res<Clock>, Res<BodyTuning>, Res<CalibrationTuning>),
    solids: Solids,
    mut couriers: Query<(
        (&Input, &Tracking, &Mode),
        (&mut Body, &mut Origin, &mut Sliding, &mut Blink),
    )>,
) {
    for ((input, tracking, mode), (mut body, mut origin, mut slid, mut blink)) in &mut couriers {
        let head = **origin * input.head.pos;
        let free = slide(&solids, &body, lean_beyond(tuning.leeway, body.feet, head));
        let is_on_floor = matches!(mode, Mode::Ground | Mode::Slide | Mode::Down);
        let mut way = if is_on_floor { stop_at_edge(&solids, &body, free) } else { free };
        let is_past_edge =
            |limit: Metres| way != free && horizontal(head - body.feet - way).length() > limit.0;
        let (farthest, longest) = edges.peering;
        slid.seconds_past_edge =
            if is_past_edge(farthest) { slid.seconds_past_edge + clock.dt } else { 0.0 };
        if tracking.undo_head_jumps().is_some() {
            *slid.since_jump.get_or_insert_default() += way;
        } else if input.is_interrupted {
            // A step up to the menu is no more meant to leave the roof than a jump is.
            slid.since_jump = Some(Vec3::ZERO);
        } else if slid.since_jump.take().is_some() && is_past_edge(edges.jumped_past_edge) {
            origin.pos -= lean_beyond(tuning.leeway, body.feet + way, head);
            blink.0 = 1.0;
        } else if slid.seconds_past_edge > longest.0 {
            way = free;
        }
        body.feet += way;
    }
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
