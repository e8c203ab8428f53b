//! Players' bodies. A courier's follows the head, and never moves the view.

mod calibrate;
mod crouch;
mod fade;
mod follow;
mod lean;
mod mirror;
mod pose;
mod relocate;
mod seated_hint;
mod slide;
mod solve;
mod tuning;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, NpcAvatar},
    courier::{Courier, CourierApp},
    data::TuningApp,
    schedule::{CommandStage, CommandUpdate, PlayerUpdate, Stage},
};

pub use solve::{Anatomy, BodySolver};

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::BodyTuning>()
        .add_tuning::<Anatomy>()
        .register_required_components::<Avatar, BodySolver>()
        .register_required_components::<NpcAvatar, BodySolver>()
        .register_required_components::<BodySolver, pose::KnownFloor>()
        .add_systems(PlayerUpdate, pose::solve_bodies.in_set(Stage::SolveBodies));
}

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::CalibrationTuning>()
        .keep_across_levels::<fade::Blink>()
        .keep_across_levels::<follow::Turning>()
        .keep_across_levels::<calibrate::Calibration>()
        .register_required_components::<Courier, slide::Sliding>()
        .register_required_components::<Courier, crouch::WasDown>()
        .add_systems(
            CommandUpdate,
            (relocate::apply_place, relocate::apply_return, calibrate::apply_eye_height)
                .chain()
                .in_set(CommandStage::Body),
        )
        .add_systems(
            PlayerUpdate,
            (
                relocate::return_from_fall,
                relocate::return_to_checkpoint,
                relocate::relocate,
                slide::recentre,
                calibrate::measure,
                calibrate::fit_build,
                calibrate::correct_height,
                crouch::stoop,
                crouch::fit_capsule,
                crouch::measure_crouch,
                seated_hint::hint_at_seated_play,
                slide::slide_after_head,
                follow::turn_after_head,
            )
                .chain()
                .in_set(Stage::FollowHead),
        )
        .add_systems(
            PlayerUpdate,
            (relocate::note_safe_roof, follow::place_head, fade::fade_view)
                .chain()
                .in_set(Stage::Posture),
        )
        .add_systems(
            PlayerUpdate,
            mirror::reflect_player.before(pose::solve_bodies).in_set(Stage::SolveBodies),
        );
}
