//! The local player's body. It follows the head, and never moves the view.

mod calibrate;
mod crouch;
mod fade;
mod follow;
mod relocate;
mod tuning;

use bevy::prelude::*;
use parapet_core::{Setup, SetupStage, Stage, Step, TuningApp};

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::BodyTuning>()
        .init_resource::<fade::Blink>()
        .add_systems(
            Setup,
            (relocate::obey_place, calibrate::obey_eye_height).chain().in_set(SetupStage::Body),
        )
        .add_systems(
            Step,
            (
                relocate::return_from_fall,
                relocate::relocate,
                calibrate::recentre,
                crouch::stoop,
                crouch::fit_capsule,
                crouch::measure_crouch,
                follow::slide_after_head,
                follow::turn_after_head,
            )
                .chain()
                .in_set(Stage::FollowHead),
        )
        .add_systems(Step, (follow::place_head, fade::fade_view).chain().in_set(Stage::Posture));
}
