//! Measures the player's height and arms, and puts their head back over their body.

use bevy::prelude::*;
use parapet_core::{
    Action, Body, Build, Clock, Controls, Device, GameCommand, GameCommands, Input, Origin, Pose,
    Settings, Stance, horizontal,
};

use crate::{Anatomy, lean::lean_beyond, tuning::BodyTuning};

pub fn obey_eye_height(commands: Res<GameCommands>, mut stance: Single<&mut Stance>) {
    for command in commands.iter() {
        if let GameCommand::EyeHeight(height) = *command {
            stance.build.eye_height = height;
        }
    }
}

pub fn recentre(input: Input, tuning: Res<BodyTuning>, player: Single<(&mut Origin, &mut Body)>) {
    let (mut origin, mut body) = player.into_inner();
    if input.pressed(Action::Recentre) {
        // The runtime may have moved the play space under the head in this very frame.
        let level = |head: Pose| Pose::new(horizontal(head.pos), Quat::from_rotation_y(head.yaw()));
        **origin = **origin * level(input.earlier().head) * level(input.head).inverse();
        body.heading = (**origin * input.head).yaw();
    } else if !input.is_away && !input.earlier().is_away {
        return;
    }
    // A head that has left a blocked body behind comes back to it, as does a headset that is
    // carried about the room.
    let excess = lean_beyond(tuning.leeway, body.feet, **origin * input.head.pos);
    origin.pos -= excess;
}

/// A headset that was on a desk when it should have been measured.
#[derive(Default)]
pub struct PuttingOn {
    seconds_left: f32,
    /// A height, and how long the headset has been near it.
    held: (f32, f32),
    measured: f32,
}

impl PuttingOn {
    /// Whether this is the best measure so far. It may pause on its way up, and pass over the head.
    fn is_measure(&mut self, height: f32, dt: f32, tuning: &BodyTuning) -> bool {
        let (wobble, time) = tuning.steady;
        let is_steady = (height - self.held.0).abs() < wobble.0;
        self.held = if is_steady { (self.held.0, self.held.1 + dt) } else { (height, 0.0) };
        self.seconds_left -= dt;
        let is_best = self.seconds_left > 0.0 && self.held.1 >= time.0 && height > self.measured;
        self.measured = if is_best { height } else { self.measured };
        is_best
    }
}

pub fn measure(
    input: Input,
    (clock, settings, commands): (Res<Clock>, Res<Settings>, Res<GameCommands>),
    (tuning, anatomy): (Res<BodyTuning>, Res<Anatomy>),
    mut stance: Single<&mut Stance>,
    (mut putting_on, mut unseated_for): (Local<PuttingOn>, Local<f32>),
) {
    let standing = settings.seated_eye_height.filter(|_| input.device == Device::Headset);
    let lowest = if standing.is_some() { tuning.lowest_seated } else { tuning.lowest_calibration };
    let height = input.head.pos.y;
    let is_unseated = standing
        .is_some_and(|it| (height + stance.lift - it).abs() > tuning.reseated.0.0)
        && !input.is_away
        && height > lowest.0;
    *unseated_for = if is_unseated { *unseated_for + clock.real_dt } else { 0.0 };
    let is_asked = *unseated_for > tuning.reseated.1.0
        || input.pressed(Action::Recentre)
        || commands.contains(&GameCommand::Measure);
    if is_asked {
        stance.lift *= f32::from(standing.is_some());
        let seconds_left = if height < lowest.0 { tuning.putting_on.0 } else { 0.0 };
        *putting_on = PuttingOn { seconds_left, ..default() };
    }
    if height < lowest.0 || !(is_asked || putting_on.is_measure(height, clock.real_dt, &tuning)) {
        return;
    }
    stance.build.eye_height = standing.unwrap_or(height).min(*Build::EYE_HEIGHTS.end());
    stance.lift = standing.map_or(0.0, |standing| standing - height);
    if let Some(scale) = arm_scale(&input, stance.build.eye_height, &tuning, &anatomy) {
        stance.build.arm_scale = scale;
    }
}

/// Nothing unless the arms are spread.
fn arm_scale(
    controls: &Controls,
    eye_height: f32,
    tuning: &BodyTuning,
    anatomy: &Anatomy,
) -> Option<f32> {
    let [left, right] = [controls.hands.left, controls.hands.right];
    let shoulders = controls.head.pos.y - anatomy.shoulders_below_eyes(eye_height);
    let is_level = [left, right]
        .iter()
        .all(|hand| hand.tracked && (hand.pose.pos.y - shoulders).abs() < tuning.spread_arms.0);
    let (average, arms) = anatomy.span(eye_height);
    let scale = 1.0 + (left.pose.pos.distance(right.pose.pos) - average) / arms;
    (is_level && Build::ARM_SCALES.contains(&scale)).then_some(scale)
}
