//! Players' bodies. The local one follows the head, and never moves the view.

mod calibrate;
mod crouch;
mod fade;
mod follow;
mod lean;
mod mirror;
mod pose;
mod relocate;
mod slide;
mod solve;
mod tuning;

use bevy::prelude::*;
use parapet_core::{Avatar, LocalPlayer, Marionette, Setup, SetupStage, Stage, Step, TuningApp};

pub use solve::{Anatomy, BodySolver};

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::BodyTuning>()
        .add_tuning::<Anatomy>()
        .register_required_components::<Avatar, BodySolver>()
        .register_required_components::<Marionette, BodySolver>()
        .register_required_components::<BodySolver, pose::KnownFloor>()
        .add_systems(Step, pose::solve_bodies.in_set(Stage::SolveBodies));
}

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::CalibrationTuning>()
        .init_resource::<fade::Blink>()
        .init_resource::<calibrate::UnsavedHeights>()
        .register_required_components::<LocalPlayer, slide::SlidSinceJump>()
        .add_systems(
            Setup,
            (relocate::obey_place, relocate::obey_going_back, calibrate::obey_eye_height)
                .chain()
                .in_set(SetupStage::Body),
        )
        .add_systems(
            Step,
            (
                relocate::return_from_fall,
                relocate::return_to_checkpoint,
                relocate::relocate,
                slide::recentre,
                calibrate::measure,
                calibrate::fit_build,
                calibrate::correct_height,
                fade::blink_on_going_down,
                crouch::stoop,
                crouch::fit_capsule,
                crouch::measure_crouch,
                calibrate::hint_at_seated_play,
                slide::slide_after_head,
                follow::turn_after_head,
            )
                .chain()
                .in_set(Stage::FollowHead),
        )
        .add_systems(
            Step,
            (relocate::note_safe_roof, follow::place_head, fade::fade_view)
                .chain()
                .in_set(Stage::Posture),
        )
        .add_systems(
            Step,
            mirror::reflect_player.before(pose::solve_bodies).in_set(Stage::SolveBodies),
        );
}
