//! Objectives, checkpoints and the score, and the lessons of a tutorial. `docs/levels.md` has the
//! rules.

mod announce;
mod cable;
mod follow;
mod goals;
mod lessons;
mod score;
mod siren;
mod tuning;
mod waypoints;

use bevy::prelude::*;
use parapet_core::{
    data::TuningApp,
    mission::{Lessons, Mission},
    schedule::{CommandStage, CommandUpdate, PlayerUpdate, ReachStage, Stage},
};

pub use lessons::{ActiveLesson, TutorialState};
pub use waypoints::Waypoints;

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::MissionTuning>().add_systems(
        PlayerUpdate,
        (follow::receive_progress, follow::apply_progress).chain().in_set(Stage::SyncMission),
    );
}

pub fn player(app: &mut App) {
    app.register_required_components::<Mission, announce::Announced>()
        .register_required_components::<Mission, Waypoints>()
        .register_required_components::<Lessons, TutorialState>()
        .add_systems(PlayerUpdate, cable::draw_cable.in_set(ReachStage::Cable))
        .add_systems(CommandUpdate, lessons::begin_or_end.in_set(CommandStage::Level))
        .add_systems(
            PlayerUpdate,
            (
                announce::announce,
                announce::announce_return,
                siren::sound_siren.run_if(siren::is_due),
                waypoints::find_waypoints,
                lessons::teach,
            )
                .chain()
                .after(follow::apply_progress)
                .in_set(Stage::SyncMission),
        );
}

pub fn authority(app: &mut App) {
    app.add_systems(
        PlayerUpdate,
        (
            goals::release_core,
            goals::work_consoles,
            score::keep_score,
            goals::pass_checkpoints,
            goals::meet_goal,
            siren::call_guards.run_if(siren::is_due),
            follow::send_progress,
        )
            .chain()
            .in_set(Stage::Mission),
    );
}
