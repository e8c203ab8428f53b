//! Guards: what they perceive, what they do about it, and how they look doing it.
//! `docs/guards.md` has the rules.

mod ai;
mod animation;
mod data;
mod hands;
mod nav;
mod noise;
mod spawn;
mod voice;

use bevy::prelude::*;
use bevy_rapier3d::plugin::PhysicsSet;
use parapet_core::{
    courier::Courier,
    data::TuningApp,
    guard::GuardPlacement,
    schedule::{
        Authority, KeyframePlayback, PlayerUpdate, ReachStage, Stage, TakeOver, UnloadLevel,
        WorldFixedUpdate,
    },
};

use animation::{animate, gear, ragdoll};
use hands::{drag, held, rest, wrench};

pub use ai::NavPath;
pub use animation::{GuardAnimator, Ragdoll};
pub use data::{GuardDefinition, GuardKind, GuardKinds, MoveLimits};
pub use nav::{
    job::{MapJob, Mapper},
    link::{Link, Move},
    map::{NavArea, NavMap},
    route::{Route, Step},
    survey::survey,
};

pub fn shared(app: &mut App) {
    app.add_tuning::<GuardKinds>()
        .add_tuning::<data::AnimationTuning>()
        .add_tuning::<data::BodiesTuning>()
        .add_tuning::<data::Reactions>()
        .register_required_components::<GuardPlacement, rest::RestPose>()
        .add_systems(WorldFixedUpdate, drag::pull_bodies.before(PhysicsSet::SyncBackend))
        .add_systems(
            WorldFixedUpdate,
            ragdoll::join_parts.after(PhysicsSet::SyncBackend).before(PhysicsSet::StepSimulation),
        )
        .add_systems(WorldFixedUpdate, ragdoll::read_parts.after(PhysicsSet::Writeback))
        .add_systems(
            PlayerUpdate,
            (
                (
                    spawn::spawn_guards,
                    held::draw_held,
                    animate::animate,
                    ragdoll::follow_parts,
                    gear::hold_shields,
                    gear::work_torches,
                )
                    .chain()
                    .in_set(Stage::PoseGuards),
                (
                    animate::start_reactions,
                    ragdoll::start_ragdolls,
                    rest::carry_bodies,
                    drag::wake_bodies,
                    ragdoll::clear_parts,
                )
                    .chain()
                    .in_set(Stage::SyncGuards),
            ),
        );
}

pub fn player(app: &mut App) {
    let is_client =
        not(resource_exists::<Authority>).and_then(not(resource_exists::<KeyframePlayback>));
    app.register_required_components::<Courier, wrench::Wrenches>()
        .add_systems(
            PlayerUpdate,
            (wrench::wrench, drag::take_bodies).chain().in_set(ReachStage::Guards),
        )
        .add_systems(
            PlayerUpdate,
            (
                (rest::follow_rest, ai::memory::follow).chain().run_if(is_client),
                rest::follow_keyframes.run_if(resource_exists::<KeyframePlayback>),
                held::gasp,
                voice::play_state_sounds,
                voice::play_event_sounds,
            )
                .chain()
                .after(ragdoll::clear_parts)
                .in_set(Stage::SyncGuards),
        );
}

pub fn authority(app: &mut App) {
    use ai::*;
    app.add_tuning::<data::GuardTuning>()
        .add_tuning::<data::RouteTuning>()
        .add_tuning::<noise::NoiseTuning>()
        .add_tuning::<data::AwarenessTuning>()
        .add_tuning::<data::TacticsTuning>()
        .init_resource::<Ticks>()
        .init_resource::<memory::SharedMemory>()
        .add_systems(UnloadLevel, memory::forget)
        .add_systems(UnloadLevel, |mut ticks: ResMut<Ticks>| ticks.0 = 0)
        .add_systems(TakeOver, navigation::allow_time_to_map)
        .add_systems(
            WorldFixedUpdate,
            (
                navigation::finish_navmeshes,
                lifecycle::begin_tick,
                sight::look,
                evidence::notice,
                evidence::check_in,
                pairs::pair_up,
                behaviour::decide,
                chores::do_chores,
                fight::fight,
                alarm::raise_alarm,
                wounds::keep_kneeling,
                weapon::update_weapons,
                radio::radio,
                doors::avoid_open_doors,
                movement::move_guards,
                doors::stand_clear,
                crowd::keep_apart,
                flight::find_ways,
                gaze::turn,
            )
                .chain()
                .after(PhysicsSet::Writeback),
        )
        .add_systems(
            PlayerUpdate,
            (
                lifecycle::interpolate
                    .after(spawn::spawn_guards)
                    .before(held::draw_held)
                    .in_set(Stage::PoseGuards),
                (
                    lifecycle::reset_ai,
                    navigation::start_navmeshes,
                    navigation::prolong_loading,
                    (sleep::wake, sleep::rearm, wounds::react_to_hits, sleep::sedate).chain(),
                    restraint::restrain,
                    restraint::disarm,
                    (touch::feel, touch::trip).chain(),
                    wounds::drop_loot,
                    rest::place_dragged,
                    rest::announce_rest,
                    noise::movement_noise,
                    noise::event_noise,
                    noise::announce,
                    hearing::listen,
                    hearing::hear_near_misses,
                    (radio::answer_callouts, memory::publish).chain(),
                )
                    .chain()
                    .in_set(Stage::AlertGuards),
            ),
        );
}
