//! Counts the time, the fights and the shots, until the mission is won.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Stalled},
    damage::Health,
    guard::{Alert, Guard},
    mission::{Mission, Progress},
    time::Clock,
};

pub fn is_fighting((guard, health): &(&Guard, &Health)) -> bool {
    guard.alert == Alert::Fighting && !health.is_down()
}

pub fn keep_score(
    clock: Res<Clock>,
    mission: Single<(&Mission, &mut Progress)>,
    players: Query<&Health, (With<Avatar>, Without<Stalled>)>,
    guards: Query<(&Guard, &Health)>,
    mut verdicts: MessageReader<Verdict>,
    mut was_fighting: Local<bool>,
) {
    let (mission, mut progress) = mission.into_inner();
    let shots = verdicts.read().filter(|it| matches!(it, Verdict::Fired { .. })).count() as u32;
    let is_fight = guards.iter().any(|guard| is_fighting(&guard));
    let has_fight_begun = !std::mem::replace(&mut *was_fighting, is_fight) && is_fight;
    progress.is_known = true;
    // A server's clock waits for its first player.
    if mission.objective(&progress).is_some() && !players.is_empty() {
        progress.is_lost = players.iter().all(Health::is_down);
        progress.score.seconds += f64::from(clock.dt);
        progress.score.shots += shots;
        progress.score.seen += u32::from(has_fight_begun);
    }
}
