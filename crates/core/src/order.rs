//! The game's schedules, and the one list that orders their systems.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use strum::VariantArray;

use crate::Clock;

/// Changes the level, when that is due, before anything else in a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrive;

/// Carries out a frame's commands, before that frame's steps.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup;

/// Judges tracking and works the menu, once a frame, and decides which controls and how much time
/// the steps get.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heed;

/// Moves the world's guards and loose objects, at a fixed rate.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// Moves the player: once a frame, or several times in a long one.
///
/// Read messages here and not in [`Tick`], which some frames skip.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step;

/// For whoever watches: stills, events, traces and the network.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameDone;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum SetupStage {
    Data,
    Settings,
    Level,
    Body,
    Items,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeedStage {
    Tracking,
    Toggles,
    Menu,
    Holds,
}

/// The parts of a [`Step`]. They run in the order in which they are declared.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Stage {
    // The player acts, and makes claims.
    FollowHead,
    Move,
    Posture,
    Hands,
    Strike,
    Signal,
    // Everyone poses what they draw.
    PoseGuards,
    SolveBodies,
    // The authority answers with verdicts.
    Judge,
    Trace,
    Wound,
    Relay,
    Mission,
    Depart,
    // Everyone applies them.
    SettleItems,
    SettleHealth,
    SettleGuards,
    SettleMarkers,
    SettleMission,
    SettleDeparture,
    // The authority's guards take in what has happened, to act on at their next tick.
    AlertGuards,
    RecordHitBoxes,
    Feedback,
    Remember,
}

/// Present while this app judges claims, as it does in solo play and on a server.
#[derive(Resource)]
pub struct Authority;

/// Present while a recording says where everything is, so that a step only poses bodies.
#[derive(Resource)]
pub struct Posing;

pub fn plugin(app: &mut App) {
    for label in [Setup.intern(), Heed.intern(), Tick.intern(), Step.intern()] {
        let mut schedule = Schedule::new(label);
        // The systems are short and in one chain, so threads would cost more than they save.
        schedule.set_executor(SingleThreadedExecutor::new());
        // Rapier leaves some of its own systems unordered; one thread runs them alike each time.
        if label != Tick.intern() {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
        }
        app.add_schedule(schedule);
    }
    app.init_schedule(Arrive).init_schedule(FrameDone);
    limit_stages(app);
    for pair in SetupStage::VARIANTS.windows(2) {
        app.configure_sets(Setup, pair[0].before(pair[1]));
    }
    for pair in Stage::VARIANTS.windows(2) {
        app.configure_sets(Step, pair[0].before(pair[1]));
    }
}

/// Says which stages need the authority, stop in a pause, or are left out while posing.
fn limit_stages(app: &mut App) {
    for stage in [
        Stage::Judge,
        Stage::Trace,
        Stage::Wound,
        Stage::Relay,
        Stage::Mission,
        Stage::Depart,
        Stage::AlertGuards,
    ] {
        app.configure_sets(Step, stage.run_if(resource_exists::<Authority>));
    }
    for stage in [Stage::Move, Stage::Strike, Stage::Signal] {
        app.configure_sets(Step, stage.run_if(|clock: Res<Clock>| !clock.is_paused()));
    }
    let poses = [Stage::PoseGuards, Stage::SolveBodies, Stage::SettleGuards];
    for stage in Stage::VARIANTS.iter().filter(|stage| !poses.contains(stage)) {
        app.configure_sets(Step, stage.run_if(not(resource_exists::<Posing>)));
    }
    app.configure_sets(
        Heed,
        (HeedStage::Tracking, HeedStage::Toggles, HeedStage::Menu, HeedStage::Holds)
            .chain()
            .run_if(not(resource_exists::<Posing>)),
    );
}
