//! Carries noises round corners: one search for each, shared by its listeners, within a budget.

use bevy::prelude::*;
use parapet_core::{
    guard::{Noise, NoiseKind},
    id::Id,
    physics::{Air, AirGoal, AirMap, AirSearch, SearchProgress, Solids},
};

use crate::data::HearingTuning;

/// Metres above a noise from which its headroom is measured, since it may lie on the floor.
const OFF_FLOOR: f32 = 0.02;

pub struct Propagation {
    map: AirMap,
    /// In the order in which they are worked on.
    waiting: Vec<WaitingNoise>,
}

struct WaitingNoise {
    noise: Noise,
    /// The level's time.
    made_at: f64,
    listeners: Vec<(Id, AirGoal)>,
    search: AirSearch,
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
        // A quiet noise is soon done, and what a player does matters more than a guard's gun.
        let rank = |noise: &Noise| (noise.kind == NoiseKind::Commotion, noise.range);
        let place = self.waiting.partition_point(|it| rank(&it.noise) <= rank(&noise));
        let listeners = listeners.to_vec();
        self.waiting.insert(place, WaitingNoise { noise, made_at: now, listeners, search });
        self.waiting.truncate(tuning.most_waiting.into());
    }

    /// `hear` is given each listener that is reached, and the share of the range that it took.
    pub fn advance(
        &mut self,
        air: &Air,
        now: f64,
        tuning: &HearingTuning,
        mut hear: impl FnMut(Id, Noise, f32),
    ) {
        // A new level's time starts again, which drops the last level's noises too.
        let ages = 0.0..=f64::from(tuning.longest_wait.0);
        self.waiting.retain(|it| ages.contains(&(now - it.made_at)));
        let mut budget = tuning.work_per_frame.get();
        while let Some(first) = self.waiting.first_mut() {
            match first.search.advance(air, &mut self.map, &mut budget) {
                SearchProgress::Found(nth, path) => {
                    let (id, goal) = first.listeners[nth];
                    hear(id, first.noise, path.length / (goal.range * path.share));
                }
                SearchProgress::Finished => drop(self.waiting.remove(0)),
                SearchProgress::Paused => break,
            }
        }
    }
}
