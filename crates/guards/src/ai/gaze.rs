//! Turns a guard's eyes to what it is attending to, and its body after them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::math::shortest_turn;

use super::{
    agent::Agents,
    components::steering::Attention,
    context::{AiContext, DT},
};

pub fn turn(context: AiContext, mut guards: Agents) {
    let neck = context.tuning.movement.neck_turns.radians().abs();
    for mut me in guards.iter_mut().filter(|me| !me.wound.is_stunned()) {
        me.steering.scan_phase =
            (me.steering.scan_phase + DT / context.tuning.duty.scan_time.0.max(DT)).fract();
        let (gaze, facing) = match me.steering.attention {
            Attention::Unchanged => continue,
            Attention::On(point) => {
                let gaze = Attention::angles(point - me.eyes().pos);
                (gaze, gaze.x)
            }
            Attention::Scan { about, by } => {
                let gaze = about + Vec2::X * by * (me.steering.scan_phase * TAU).sin();
                (gaze, gaze.x + shortest_turn(gaze.x, about.x).clamp(-neck, neck))
            }
        };
        let is_walking = !me.has_arrived() && !me.kind.is_flyer();
        let stride = shortest_turn(gaze.x, me.steering.bearing).clamp(-neck, neck);
        let facing = if is_walking { gaze.x + stride } else { facing };
        let most = me.kind.turn.0.to_radians() * DT;
        let toward = |from: f32, to: f32| (from + shortest_turn(from, to).clamp(-most, most)) % TAU;
        let state = &mut **me.state;
        state.gaze = Vec2::new(toward(state.gaze.x, gaze.x), toward(state.gaze.y, gaze.y));
        state.heading = toward(state.heading, facing);
    }
}
