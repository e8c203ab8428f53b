//! Doors, levers, lifts and the wires between them. `docs/mechanisms.md` has the rules.
//!
//! Whoever last took hold of a mechanism moves it on their own machine until it rests, as with a
//! thrown thing. The authority runs the motors and the wiring.

mod authority;
mod follow;
mod handles;
mod idle;
mod kind;
mod push;
mod rig;
mod solids;
mod sounds;
mod tuning;
mod work;

use bevy::prelude::*;
use parapet_core::{
    data::TuningApp,
    mechanism::{MechanismPlacement, OpenDoors, SwingingDoors},
    schedule::{KeyframePlayback, PlayerUpdate, ReachStage, Stage},
};

pub use idle::find_idle;
pub use kind::{MechanismKind, MechanismKinds, WorkedBy};
pub use rig::{Mechanisms, Rig};

pub fn shared(app: &mut App) {
    app.add_tuning::<MechanismKinds>()
        .add_tuning::<tuning::MechanismTuning>()
        .register_required_components::<MechanismPlacement, follow::Control>()
        .register_required_components::<MechanismPlacement, solids::Parts>()
        .add_systems(
            PlayerUpdate,
            (
                (follow::apply_verdicts, follow::follow_goals)
                    .chain()
                    .run_if(not(resource_exists::<KeyframePlayback>)),
                solids::carry_riders,
                solids::place_solids,
            )
                .chain()
                .in_set(Stage::SyncMechanisms),
        );
}

pub fn player(app: &mut App) {
    app.register_required_components::<MechanismPlacement, sounds::Heard>()
        .add_systems(
            PlayerUpdate,
            (work::work, handles::keep_hands_on, handles::offer_handles)
                .chain()
                .in_set(ReachStage::Handles),
        )
        .add_systems(
            PlayerUpdate,
            sounds::sound.after(solids::place_solids).in_set(Stage::SyncMechanisms),
        );
}

pub fn authority(app: &mut App) {
    use authority::*;
    app.init_resource::<OpenDoors>().init_resource::<SwingingDoors>();
    app.register_required_components::<MechanismPlacement, Ruling>().add_systems(
        PlayerUpdate,
        (
            claims::inform_newcomers,
            claims::validate_work,
            guards::open_for_guards,
            traces::reset_for_guards,
            wiring::run_wiring,
            traces::trace_open_doors,
            guards::list_doors,
        )
            .chain()
            .in_set(Stage::RuleMechanisms),
    );
}
