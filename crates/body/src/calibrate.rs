//! Measures the player's height and arms, and puts their head back over their body.

use bevy::prelude::*;
use parapet_core::{
    Action, Body, Build, Controls, Device, GameCommand, GameCommands, Input, Origin, Pose,
    Settings, Stance, horizontal,
};

use crate::{Anatomy, tuning::BodyTuning};

pub fn obey_eye_height(commands: Res<GameCommands>, mut stance: Single<&mut Stance>) {
    for command in commands.iter() {
        if let GameCommand::EyeHeight(height) = *command {
            stance.build.eye_height = height;
        }
    }
}

pub fn recentre(input: Input, tuning: Res<BodyTuning>, player: Single<(&mut Origin, &mut Body)>) {
    if !input.pressed(Action::Recentre) {
        return;
    }
    let (mut origin, mut body) = player.into_inner();
    // The runtime may have moved the play space under the head in this very frame.
    let level = |head: Pose| Pose::new(horizontal(head.pos), Quat::from_rotation_y(head.yaw()));
    **origin = **origin * level(input.earlier().head) * level(input.head).inverse();
    // A head that has left a blocked body behind comes back to it.
    let lean = horizontal(**origin * input.head.pos - body.feet);
    origin.pos -= lean - lean.clamp_length_max(tuning.leeway.0);
    body.heading = (**origin * input.head).yaw();
}

pub fn measure(
    input: Input,
    settings: Res<Settings>,
    (tuning, anatomy): (Res<BodyTuning>, Res<Anatomy>),
    mut stance: Single<&mut Stance>,
    mut owed: Local<bool>,
) {
    let is_asked = input.pressed(Action::Recentre);
    *owed |= is_asked;
    let standing = settings.seated_eye_height.filter(|_| input.device == Device::Headset);
    let lowest = if standing.is_some() { tuning.lowest_seated } else { tuning.lowest_calibration };
    let height = input.head.pos.y;
    if !*owed || height < lowest.0 {
        return;
    }
    // A headset on a desk is measured once it has been put on, which is when it stops rising.
    *owed = !is_asked && height > input.earlier().head.pos.y;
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
