//! Fires and strafes by the clock, so that a benchmark has the same load whatever the guards do.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    input::{Action, Controls},
    math::Pose,
};

use crate::{pilot::Pilot, stuck::Outcome, targets::HandGoal};

pub async fn run(pilot: &mut Pilot) -> Outcome {
    let (tuning, side) = (pilot.tuning.sweep, pilot.main_hand);
    let (mut looks_at, mut was_firing) = (0.0, false);
    loop {
        while !pilot.is_armed() {
            take_nearest_gun(pilot).await?;
        }
        // The middle of the frame, so that rounding cannot move a change to another frame.
        let time = pilot.elapsed + f64::from(pilot.frame_seconds() / 2.0);
        let within = |period: f32| (time % f64::from(period.max(f32::EPSILON))) as f32;
        let phase = |period: f32| within(period) / period.max(f32::EPSILON);

        let yaw = (phase(tuning.sweep_period.0) * TAU).sin() * tuning.sweep_angle.radians();
        let hand = Pose::from(tuning.hand).for_side(side);
        let hand = Pose::new(hand.pos, Quat::from_rotation_y(yaw) * hand.rot);
        pilot.hand_targets[side] = Some(HandGoal::PlaySpace(pilot.trunk() * hand));

        let is_firing = within(tuning.reload_period.0) < tuning.firing_time.0;
        pilot.hold(Action::eject(side), was_firing && !is_firing);
        was_firing = is_firing;
        let pulls = is_firing && within(tuning.burst_period.0) > tuning.burst_gap.0;
        let way = if phase(tuning.strafe_period.0) < 0.5 { Vec2::X } else { Vec2::NEG_X };
        let change = |controls: &mut Controls| {
            controls.hands[side].trigger = f32::from(pulls);
            controls.movement = way * tuning.strafe_stick.0;
        };

        if time >= looks_at {
            looks_at = pilot.elapsed + f64::from(tuning.look_every.0);
            pilot.step_with(0.0, change).await?;
        } else {
            pilot.step_blind(change).await;
        }
    }
}

async fn take_nearest_gun(pilot: &mut Pilot) -> Outcome {
    pilot.let_go(pilot.main_hand).await?;
    let grips = pilot.free_guns().filter_map(|gun| gun.sockets.get("grip").copied());
    match pilot.nearest(grips, |grip| grip.pos) {
        Some(grip) => pilot.grab(grip).await,
        None => Ok(()),
    }
}
