//! A courier's moves: one file each, all adjusting one velocity, in the order in `update.rs`.
//! `docs/movement.md` says what each one does.

mod climbing;
mod cloak;
mod comfort;
mod crowd;
mod footing;
mod holds;
mod integrate;
mod landing;
mod masses;
mod mode;
mod motion_effects;
mod mover;
mod moves;
mod refusals;
mod relocation;
mod step_cycle;
mod tuning;
mod update;
mod walls;
mod wish;

use bevy::prelude::*;
use parapet_core::{
    courier::Courier,
    data::TuningApp,
    schedule::{PlayerUpdate, ReachStage, Stage},
};

pub use motion_effects::MotionEffects;
pub use moves::{grapple::Grapple, teleport::Teleport, walk::SpeedLimit};
pub use step_cycle::StepCycle;

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::MovementTuning>()
        .add_tuning::<masses::Masses>()
        .add_tuning::<climbing::ClimbingTuning>()
        .add_tuning::<comfort::ComfortTuning>()
        .add_tuning::<step_cycle::StepCurves>()
        .add_tuning::<cloak::CloakTuning>()
        .register_required_components::<Courier, cloak::Cloak>()
        .register_required_components::<Courier, update::Locomotion>()
        .add_systems(
            PlayerUpdate,
            (holds::offer::offer_holds, holds::partner::clasp_hands)
                .chain()
                .in_set(ReachStage::Holds),
        )
        .add_systems(
            PlayerUpdate,
            (update::move_couriers, cloak::disrupt, cloak::work_cloaks).chain().in_set(Stage::Move),
        );
}
