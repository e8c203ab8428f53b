//! The game's schedules, and the one list that orders their systems.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use strum::VariantArray;

use crate::time::Clock;

/// Changes the level, when that is due, before anything else in a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LevelChange;

/// Runs as a level ends, before its entities are despawned. Each crate clears its own state here.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnloadLevel;

/// Runs when a client's server has gone, and it becomes the authority.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TakeOver;

/// Carries out a frame's commands, before that frame's steps.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CommandUpdate;

/// Judges tracking and works the menu, once a frame, and decides which controls and how much time
/// the steps get.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputUpdate;

/// Moves the world's guards and loose objects, at a fixed rate.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WorldFixedUpdate;

/// Moves the players: once a frame, or several times in a long one.
///
/// Read messages here and not in [`WorldFixedUpdate`], which some frames skip.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerUpdate;

/// For whoever watches: keyframes, events, traces and the network.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameDone;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum CommandStage {
    Data,
    Settings,
    Level,
    Body,
    Team,
    Items,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputStage {
    Tracking,
    Toggles,
    Menu,
}

/// The parts of a [`PlayerUpdate`]. They run in the order in which they are declared.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Stage {
    // Each courier acts, and makes claims.
    FollowHead,
    Move,
    Posture,
    TrackHands,
    Reach,
    Hands,
    Strike,
    Team,
    // Everyone poses what they draw.
    PoseGuards,
    SolveBodies,
    // The authority answers with verdicts.
    ValidateItems,
    RelayCues,
    TraceHits,
    ApplyDamage,
    RelayMarkers,
    RuleMechanisms,
    RuleSecurity,
    Mission,
    ValidateLevelExit,
    // Everyone applies them.
    SyncMechanisms,
    SyncItems,
    SyncHealth,
    SyncGuards,
    SyncSecurity,
    SyncMarkers,
    SyncMission,
    SyncLevelExit,
    // The authority's guards take in what has happened, to act on at their next tick.
    AlertGuards,
    RecordHitBoxes,
    Feedback,
    StoreInput,
}

/// The parts of [`Stage::Reach`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum ReachStage {
    Holds,
    Handles,
    Necks,
    Guards,
    Cable,
}

/// Present while this app judges claims, as it does in solo play and on a server.
#[derive(Resource)]
pub struct Authority;

/// Present while a recording says where everything is, so that a step only poses bodies.
#[derive(Resource)]
pub struct KeyframePlayback;

pub(crate) fn plugin(app: &mut App) {
    for label in [UnloadLevel.intern(), TakeOver.intern()] {
        let mut schedule = Schedule::new(label);
        schedule.set_executor(SingleThreadedExecutor::new());
        app.add_schedule(schedule);
    }
    for label in [
        CommandUpdate.intern(),
        InputUpdate.intern(),
        WorldFixedUpdate.intern(),
        PlayerUpdate.intern(),
    ] {
        let mut schedule = Schedule::new(label);
        // The systems are short and in one chain, so threads would cost more than they save.
        schedule.set_executor(SingleThreadedExecutor::new());
        // Rapier leaves some of its own systems unordered; one thread runs them alike each time.
        if label != WorldFixedUpdate.intern() {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
        }
        app.add_schedule(schedule);
    }
    app.init_schedule(LevelChange).init_schedule(FrameDone);
    limit_stages(app);
    for pair in CommandStage::VARIANTS.windows(2) {
        app.configure_sets(CommandUpdate, pair[0].before(pair[1]));
    }
    for &stage in ReachStage::VARIANTS {
        app.configure_sets(PlayerUpdate, stage.in_set(Stage::Reach));
    }
    for pair in ReachStage::VARIANTS.windows(2) {
        app.configure_sets(PlayerUpdate, pair[0].before(pair[1]));
    }
    for pair in Stage::VARIANTS.windows(2) {
        app.configure_sets(PlayerUpdate, pair[0].before(pair[1]));
    }
}

/// Says which stages need the authority, stop in a pause, or are left out while posing.
fn limit_stages(app: &mut App) {
    for stage in [
        Stage::ValidateItems,
        Stage::RelayCues,
        Stage::TraceHits,
        Stage::ApplyDamage,
        Stage::RelayMarkers,
        Stage::RuleMechanisms,
        Stage::RuleSecurity,
        Stage::Mission,
        Stage::ValidateLevelExit,
        Stage::AlertGuards,
    ] {
        app.configure_sets(PlayerUpdate, stage.run_if(resource_exists::<Authority>));
    }
    for stage in [Stage::Move, Stage::Strike, Stage::Team] {
        app.configure_sets(PlayerUpdate, stage.run_if(|clock: Res<Clock>| !clock.is_paused()));
    }
    let poses = [Stage::PoseGuards, Stage::SolveBodies, Stage::SyncMechanisms, Stage::SyncGuards];
    for stage in Stage::VARIANTS.iter().filter(|stage| !poses.contains(stage)) {
        app.configure_sets(PlayerUpdate, stage.run_if(not(resource_exists::<KeyframePlayback>)));
    }
    app.configure_sets(
        InputUpdate,
        (InputStage::Tracking, InputStage::Toggles, InputStage::Menu)
            .chain()
            .run_if(not(resource_exists::<KeyframePlayback>)),
    );
}
