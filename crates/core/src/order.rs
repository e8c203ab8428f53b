//! The game's schedules, and the one list that orders their systems.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// Carries out a frame's commands, before that frame's steps.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup;

/// Moves the world's loose objects, at a fixed rate.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// Moves the player: once a frame, or several times in a long one.
///
/// Read messages here and not in [`Tick`], which some frames skip.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step;

/// For whoever watches: recordings, traces and the network.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameDone;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SetupStage {
    Data,
    Settings,
    Level,
    Body,
    Items,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    // The player acts, and makes claims.
    FollowHead,
    Move,
    Posture,
    Hands,
    SolveBodies,
    // The authority answers with verdicts.
    Judge,
    Trace,
    Wound,
    // Everyone applies them.
    SettleItems,
    SettleHealth,
    RecordHitBoxes,
    Feedback,
    Remember,
}

pub fn plugin(app: &mut App) {
    use Stage::*;
    for label in [Setup.intern(), Tick.intern(), Step.intern()] {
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
    app.init_schedule(FrameDone)
        .configure_sets(
            Setup,
            (
                SetupStage::Data,
                SetupStage::Settings,
                SetupStage::Level,
                SetupStage::Body,
                SetupStage::Items,
            )
                .chain(),
        )
        .configure_sets(
            Step,
            (
                FollowHead,
                Move,
                Posture,
                Hands,
                SolveBodies,
                Judge,
                Trace,
                Wound,
                SettleItems,
                SettleHealth,
                RecordHitBoxes,
                Feedback,
                Remember,
            )
                .chain(),
        );
}
