//! Jumping, with a little forgiveness on either side of the ground, and falling.

use bevy::prelude::*;
use parapet_core::{Action, Body, Clock, Cue, CueKind, Input, Mode, Velocity};

use crate::tuning::MovementTuning;

/// Seconds left of each kind of forgiveness.
#[derive(Default)]
pub struct Grace {
    ground: f32,
    press: Option<f32>,
}

pub fn jump(
    clock: Res<Clock>,
    input: Input,
    tuning: Res<MovementTuning>,
    player: Single<(&mut Velocity, &mut Mode, &Body)>,
    mut cues: MessageWriter<Cue>,
    mut grace: Local<Grace>,
) {
    let (mut velocity, mut mode, body) = player.into_inner();
    grace.ground = match *mode {
        Mode::Ground => tuning.coyote_time.0,
        Mode::Air => grace.ground - clock.dt,
    };
    grace.press = match input.pressed(Action::Jump) {
        true => Some(tuning.jump_buffer.0),
        false => grace.press.map(|left| left - clock.dt),
    };
    match grace.press {
        Some(..0.0) => {
            grace.press = None;
            cues.write(Cue::refused("no_footing", body.feet));
        }
        Some(_) if grace.ground >= 0.0 => {
            *grace = Grace { ground: -1.0, press: None };
            velocity.y = velocity.y.max(0.0) + tuning.jump_speed.0;
            *mode = Mode::Air;
            cues.write(Cue::at(CueKind::Jump, body.feet));
        }
        _ => {}
    }
}

pub fn fall(
    clock: Res<Clock>,
    tuning: Res<MovementTuning>,
    player: Single<(&mut Velocity, &Mode)>,
) {
    let (mut velocity, mode) = player.into_inner();
    if *mode == Mode::Air {
        velocity.y -= tuning.gravity.0 * clock.dt;
    }
}
