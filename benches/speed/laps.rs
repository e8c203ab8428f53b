//! Each crate's share of a frame, from a stopwatch that is read between the game's stages.

use std::{collections::BTreeMap, time::Instant};

use bevy::prelude::*;
use bevy_rapier3d::plugin::PhysicsSet;
use parapet::{Error, Game};
use parapet_core::schedule::{FrameDone, LevelChange, PlayerUpdate, Stage, WorldFixedUpdate};
use strum::VariantArray;

#[derive(Resource)]
struct Laps {
    running: (&'static str, Instant),
    seconds: BTreeMap<&'static str, f64>,
}

/// Between frames.
const IDLE: &str = "";

fn owner(stage: Stage) -> &'static str {
    use Stage::*;
    match stage {
        FollowHead | Posture | SolveBodies => "body",
        Move => "locomotion",
        Reach | RuleMechanisms | SyncMechanisms => "holds and mechanisms",
        TrackHands | Hands | ValidateItems | SyncItems => "guns",
        Strike | TraceHits | ApplyDamage | SyncHealth | RecordHitBoxes => "combat",
        PoseGuards | SyncGuards | AlertGuards => "guards",
        RuleSecurity | SyncSecurity => "security",
        Team | RelayMarkers | SyncMarkers => "team",
        Mission | SyncMission => "mission",
        ValidateLevelExit | SyncLevelExit => "city",
        RelayCues | Feedback | StoreInput => "core and menu",
    }
}

fn begin(name: &'static str) -> impl Fn(ResMut<Laps>) {
    move |mut laps| {
        let (ended, since) = std::mem::replace(&mut laps.running, (name, Instant::now()));
        *laps.seconds.entry(ended).or_default() += since.elapsed().as_secs_f64();
    }
}

pub fn add(app: &mut App) -> Result<(), Error> {
    app.insert_resource(Laps { running: (IDLE, Instant::now()), seconds: default() });
    // The game makes its schedules after this.
    app.add_systems(PreStartup, |mut all: ResMut<Schedules>| {
        for (nth, &stage) in Stage::VARIANTS.iter().enumerate() {
            let lap = begin(owner(stage)).before(stage).ambiguous_with_all();
            match Stage::VARIANTS[..nth].last() {
                Some(&earlier) => all.add_systems(PlayerUpdate, lap.after(earlier)),
                None => all.add_systems(PlayerUpdate, lap),
            };
        }
        all.add_systems(First, begin("net"))
            .add_systems(LevelChange, begin("core and menu"))
            .add_systems(WorldFixedUpdate, begin("Rapier").before(PhysicsSet::SyncBackend))
            .add_systems(
                WorldFixedUpdate,
                begin("guards").after(PhysicsSet::StepSimulation).before(PhysicsSet::Writeback),
            )
            .add_systems(FrameDone, begin("net"))
            .add_systems(PostUpdate, begin("Bevy").before(TransformSystems::Propagate))
            .add_systems(Last, begin(IDLE));
    });
    Ok(())
}

pub fn clear(game: &mut Game) {
    if let Some(mut laps) = game.world_mut().get_resource_mut::<Laps>() {
        laps.seconds.clear();
    }
}

pub fn shares(game: &mut Game) -> String {
    let laps = &game.world_mut().resource::<Laps>().seconds;
    let mut parts: Vec<_> = laps.iter().filter(|(name, _)| **name != IDLE).collect();
    parts.sort_by(|a, b| b.1.total_cmp(a.1));
    let whole: f64 = parts.iter().map(|it| it.1).sum();
    let share = |(name, seconds): (_, &f64)| format!("{name} {:.0}%", 100.0 * seconds / whole);
    parts.into_iter().map(share).collect::<Vec<_>>().join(", ")
}
