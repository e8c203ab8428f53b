//! Turns a guard's eyes to what it is attending to, and its body after them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::math::shortest_turn;

use super::{DT, Scene, Sentries};

#[derive(Clone, Copy, Default)]
pub enum Attention {
    #[default]
    Unchanged,
    On(Vec3),
    /// From side to side of a yaw and pitch.
    Scan {
        about: Vec2,
        by: f32,
    },
}

impl Attention {
    /// The yaw and pitch of a direction.
    pub fn angles(way: Vec3) -> Vec2 {
        Vec2::new(f32::atan2(-way.x, -way.z), way.y.atan2(way.xz().length()))
    }
}

pub fn turn(scene: Scene, mut guards: Sentries) {
    let neck = scene.tuning.travel.neck_turns.radians().abs();
    for mut me in guards.iter_mut().filter(|me| !me.wound.is_stunned()) {
        me.legs.scan_phase =
            (me.legs.scan_phase + DT / scene.tuning.duty.scan_time.0.max(DT)).fract();
        let (gaze, facing) = match me.legs.attention {
            Attention::Unchanged => continue,
            Attention::On(point) => {
                let gaze = Attention::angles(point - me.eyes().pos);
                (gaze, gaze.x)
            }
            Attention::Scan { about, by } => {
                let gaze = about + Vec2::X * by * (me.legs.scan_phase * TAU).sin();
                (gaze, gaze.x + shortest_turn(gaze.x, about.x).clamp(-neck, neck))
            }
        };
        let is_walking = !me.has_arrived() && !me.kind.is_flyer();
        let stride = shortest_turn(gaze.x, me.legs.bearing).clamp(-neck, neck);
        let facing = if is_walking { gaze.x + stride } else { facing };
        let most = me.kind.turn.0.to_radians() * DT;
        let toward = |from: f32, to: f32| (from + shortest_turn(from, to).clamp(-most, most)) % TAU;
        let state = &mut **me.state;
        state.gaze = Vec2::new(toward(state.gaze.x, gaze.x), toward(state.gaze.y, gaze.y));
        state.heading = toward(state.heading, facing);
    }
}
