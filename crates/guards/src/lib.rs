//! Guards: what they perceive, what they do about it, and how they look doing it.
//! `docs/guards.md` has the rules.

mod data;
mod mind;
mod nav;
mod noise;
mod show;

use bevy::prelude::*;
use bevy_rapier3d::plugin::PhysicsSet;
use parapet_core::{
    data::TuningApp,
    schedule::{PlayerUpdate, Stage, WorldFixedUpdate},
};

pub use data::{Design, Kind, Kinds};
pub use mind::Course;
pub use nav::survey::survey;
pub use show::{Acting, Ragdoll};

pub fn shared(app: &mut App) {
    app.add_tuning::<Kinds>()
        .add_tuning::<data::ActingTuning>()
        .add_tuning::<data::Reactions>()
        .add_systems(WorldFixedUpdate, show::ragdoll::read_parts.after(PhysicsSet::Writeback))
        .add_systems(
            PlayerUpdate,
            (
                (show::muster, show::acting::act, show::ragdoll::follow_parts)
                    .chain()
                    .in_set(Stage::PoseGuards),
                (show::acting::cue_reactions, show::ragdoll::go_limp, show::ragdoll::clear_parts)
                    .chain()
                    .in_set(Stage::SyncGuards),
            ),
        );
}

pub fn player(app: &mut App) {
    app.add_systems(
        PlayerUpdate,
        (show::voice::sound_changes, show::voice::sound_verdicts)
            .chain()
            .after(show::ragdoll::clear_parts)
            .in_set(Stage::SyncGuards),
    );
}

pub fn authority(app: &mut App) {
    use mind::*;
    app.add_tuning::<data::GuardTuning>()
        .add_tuning::<noise::NoiseTuning>()
        .add_systems(
            WorldFixedUpdate,
            (
                begin_tick,
                sight::look,
                duty::decide,
                fight::fight,
                weapon::work_weapon,
                radio::radio,
                travel::travel,
                crowd::keep_apart,
                gaze::turn,
            )
                .chain()
                .after(PhysicsSet::Writeback),
        )
        .add_systems(
            PlayerUpdate,
            (
                draw_between_ticks
                    .after(show::muster)
                    .before(show::acting::act)
                    .in_set(Stage::PoseGuards),
                (
                    take_posts,
                    nav::map_ground,
                    wounds::feel_wounds,
                    wounds::leave_spoils,
                    noise::sound_movement,
                    noise::sound_events,
                    noise::announce,
                    hearing::listen,
                    hearing::hear_near_misses,
                )
                    .chain()
                    .in_set(Stage::AlertGuards),
            ),
        );
}
