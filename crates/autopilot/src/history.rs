//! Totals of a run so far. They do not grow with its length, since a routine never ends.

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
};

use bevy::prelude::*;
use parapet_core::avatar::Mode;
use parapet_snapshot::Snapshot;

/// How much of the past a failure reports.
const RECENT_EVENTS: usize = 8;
const RECENT_PLACES: usize = 12;
const SECONDS_BETWEEN_PLACES: f64 = 0.25;

#[derive(Default)]
pub struct PlayLog {
    pub metres: f32,
    /// By the last sound that it made.
    pub(crate) is_cloak_on: bool,
    /// Times that it was told that a guard had glimpsed or seen a player.
    pub(crate) glimpses: usize,
    seconds_by_mode: Vec<(Mode, f32)>,
    event_counts: BTreeMap<String, usize>,
    pub(crate) recent_events: VecDeque<String>,
    pub(crate) recent_places: VecDeque<(Vec3, Mode)>,
    next_place_at: f64,
}

impl PlayLog {
    pub fn seconds_in(&self, mode: Mode) -> f32 {
        self.seconds_by_mode.iter().find(|it| it.0 == mode).map_or(0.0, |it| it.1)
    }

    /// Of events of that type. Sounds and pulses are left out.
    pub fn count(&self, kind: &str) -> usize {
        self.event_counts.get(kind).copied().unwrap_or(0)
    }

    pub(crate) fn add_events(&mut self, now: &Snapshot) {
        let noticed = now.events.iter().filter(|it| it["type"] == "noticed");
        self.glimpses += noticed.filter(|it| !it["player"].is_null()).count();
        let kinds = now.events.iter().filter_map(|event| event["type"].as_str());
        for kind in kinds.filter(|kind| !["sound", "pulse"].contains(kind)) {
            *self.event_counts.entry(kind.into()).or_default() += 1;
            if kind.starts_with("cloak_") {
                self.is_cloak_on = kind == "cloak_on";
            }
            push_within(&mut self.recent_events, kind.into(), RECENT_EVENTS);
        }
    }

    pub(crate) fn add_movement(&mut self, now: &Snapshot, metres: f32, seconds: f32) {
        let mode = now.player.mode;
        self.metres += metres;
        match self.seconds_by_mode.iter_mut().find(|it| it.0 == mode) {
            Some((_, total)) => *total += seconds,
            None => self.seconds_by_mode.push((mode, seconds)),
        }
        if now.time >= self.next_place_at {
            self.next_place_at = now.time + SECONDS_BETWEEN_PLACES;
            push_within(&mut self.recent_places, (now.player.pos, mode), RECENT_PLACES);
        }
    }
}

fn push_within<T>(queue: &mut VecDeque<T>, newest: T, limit: usize) {
    if queue.len() == limit {
        queue.pop_front();
    }
    queue.push_back(newest);
}

impl fmt::Display for PlayLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.0} m", self.metres)?;
        self.seconds_by_mode.iter().try_for_each(|(mode, time)| write!(f, ", {mode:?} {time:.0} s"))
    }
}
