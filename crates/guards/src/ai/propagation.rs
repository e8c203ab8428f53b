//! Carries noises round corners: one search for each, shared by its listeners, within a budget.

use bevy::{math::FloatOrd, prelude::*};
use parapet_core::{
    guard::{Noise, NoiseKind},
    id::Id,
    physics::{Air, AirGoal, AirMap, AirSearch, SearchProgress, Solids},
    time::Clock,
};

use crate::data::HearingTuning;

/// Metres above a noise from which its headroom is measured, since it may lie on the floor.
const OFF_FLOOR: f32 = 0.02;

pub struct Propagation {
    map: AirMap,
    waiting: Vec<WaitingNoise>,
}

struct WaitingNoise {
    noise: Noise,
    /// The level's time.
    made_at: f64,
    listeners: Vec<(Id, AirGoal)>,
    search: AirSearch,
    /// Frames whose budget has run out on it.
    turns: u32,
}

impl WaitingNoise {
    /// The least goes first. What a player does matters more than a guard's gun, a long search
    /// must not hold up a fresh one, and a quiet noise is soon done.
    fn rank(&self) -> (bool, u32, FloatOrd) {
        (self.noise.kind == NoiseKind::Commotion, self.turns, FloatOrd(self.noise.range))
    }
}

impl Default for Propagation {
    fn default() -> Self {
        Self { map: AirMap::for_sound(), waiting: Vec::new() }
    }
}

impl Propagation {
    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    pub fn add(
        &mut self,
        noise: Noise,
        listeners: &[(Id, AirGoal)],
        solids: &Solids,
        now: f64,
        tuning: &HearingTuning,
    ) {
        let is_repeat = |it: &WaitingNoise| {
            it.noise.kind == noise.kind
                && it.noise.range >= noise.range
                && it.noise.pos.distance(noise.pos) < tuning.same_noise_within.0
        };
        if self.waiting.iter().any(is_repeat) {
            return;
        }
        // A round that strikes a ceiling must not be raised to the floor above.
        let rise = Vec3::Y * tuning.raised.0;
        let has_headroom = solids.ray(noise.pos + Vec3::Y * OFF_FLOOR, rise).is_none();
        let source = if has_headroom { noise.pos + rise } else { noise.pos };
        let goals: Vec<_> = listeners.iter().map(|it| it.1).collect();
        let search = AirSearch::new(source, &goals, tuning.acoustics(), tuning.most_work);
        let listeners = listeners.to_vec();
        self.waiting.push(WaitingNoise { noise, made_at: now, listeners, search, turns: 0 });
        self.waiting.sort_by_key(WaitingNoise::rank);
        self.waiting.truncate(tuning.most_waiting.into());
    }

    /// `hear` is given each listener that is reached, and the share of the range that it took.
    pub fn advance(
        &mut self,
        air: &Air,
        clock: &Clock,
        tuning: &HearingTuning,
        mut hear: impl FnMut(Id, Noise, f32),
    ) {
        // A new level's time starts again, which drops the last level's noises too.
        let ages = 0.0..=f64::from(tuning.longest_wait.0);
        self.waiting.retain(|it| ages.contains(&(clock.level_time - it.made_at)));
        self.waiting.sort_by_key(WaitingNoise::rank);
        let mut budget = (tuning.work_per_second as f32 * clock.dt) as u32;
        while let Some(first) = self.waiting.first_mut() {
            match first.search.advance(air, &mut self.map, &mut budget) {
                SearchProgress::Found(nth, path) => {
                    let (id, goal) = first.listeners[nth];
                    hear(id, first.noise, path.length / (goal.range * path.share));
                }
                SearchProgress::Finished => drop(self.waiting.remove(0)),
                SearchProgress::Paused => {
                    first.turns += 1;
                    break;
                }
            }
        }
    }
}
