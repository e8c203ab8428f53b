//! Walking, sprinting, and steering in the air.

use bevy::prelude::*;
use parapet_core::{
    Action, Body, Clock, Cue, CueKind, Input, Mode, Origin, Stance, Velocity, horizontal,
};

use crate::tuning::MovementTuning;

pub fn walk(
    clock: Res<Clock>,
    input: Input,
    tuning: Res<MovementTuning>,
    player: Single<(&mut Velocity, &Mode, &Stance, &Origin)>,
    mut sprint: Local<f32>,
) {
    let (mut velocity, mode, stance, origin) = player.into_inner();
    let blend = clock.dt / tuning.sprint_blend.0.max(f32::EPSILON);
    *sprint = match input.holds(Action::Sprint) && stance.crouch == 0.0 {
        true => (*sprint + blend).min(1.0),
        false => 0.0,
    };
    let top_speed = (tuning.walk_speed.0)
        .lerp(tuning.crouch_speed.0, stance.crouch)
        .lerp(tuning.sprint_speed.0, *sprint);
    let stick = input.movement.clamp_length_max(1.0);
    let heading = Quat::from_rotation_y((**origin * input.head).yaw());
    let wish = heading * Vec3::new(stick.x, 0.0, -stick.y);
    let flat = horizontal(**velocity);
    let change = tuning.acceleration.0 * clock.dt;
    let flat = match mode {
        Mode::Ground => flat.move_towards(wish * top_speed, change),
        Mode::Air => (flat + wish * change * tuning.air_control.0)
            .clamp_length_max(flat.length().max(top_speed)),
    };
    **velocity = flat.with_y(velocity.y);
}

pub fn sound_footsteps(
    clock: Res<Clock>,
    tuning: Res<MovementTuning>,
    player: Single<(&Velocity, &Mode, &Body)>,
    mut cues: MessageWriter<Cue>,
    mut since_step: Local<f32>,
) {
    let (velocity, mode, body) = *player;
    *since_step += clock.dt;
    let is_heard = *mode == Mode::Ground && velocity.length() > tuning.crouch_speed.0 * 1.01;
    if is_heard && *since_step >= tuning.step_time.0 {
        *since_step = 0.0;
        cues.write(Cue::at(CueKind::Footstep, body.feet));
    }
}
