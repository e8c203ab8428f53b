//! A person's limits: it knows only of guards that it has seen or heard, and a moment late.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;
use parapet_core::id::Id;
use parapet_snapshot::{GuardState, Snapshot};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::{pilot::Pilot, tuning::Limits};

/// Metres from a guard's eyes or feet within which a sound is its own.
const OWN_SOUND: f32 = 0.5;

pub struct Senses {
    rng: ChaCha8Rng,
    /// What has reached its eyes and ears, and has yet to be taken in.
    delayed: VecDeque<(f64, Vec<GuardState>)>,
    known: BTreeMap<Id, Contact>,
}

struct Contact {
    state: GuardState,
    at: f64,
    velocity: Vec3,
}

impl Senses {
    /// Leaves in the snapshot only the guards that it knows of, as it last knew them.
    pub(crate) fn filter(&mut self, now: &mut Snapshot, limits: &Limits) {
        let guards = std::mem::take(&mut now.guards);
        self.delayed.push_back((
            now.time,
            guards.into_iter().filter_map(|it| perceive(it, now, limits)).collect(),
        ));
        while let Some((at, guards)) =
            self.delayed.pop_front_if(|it| now.time - it.0 >= limits.reaction.0.into())
        {
            self.known.values_mut().for_each(|it| it.state.exposed = None);
            for state in guards {
                let before = self.known.get(&state.id).filter(|it| it.at < at);
                let velocity = before
                    .map_or(Vec3::ZERO, |it| (state.pos - it.state.pos) / (at - it.at) as f32);
                self.known.insert(state.id, Contact { state, at, velocity });
            }
        }
        self.known
            .retain(|_, it| it.state.state.is_down() || now.time - it.at < limits.memory.0.into());
        now.guards = self.known.values().map(|it| it.state.clone()).collect();
    }
}

/// One that it only hears, or reads a notice of, is not `exposed`.
fn perceive(mut guard: GuardState, now: &Snapshot, limits: &Limits) -> Option<GuardState> {
    let head = now.player.head;
    guard
        .exposed
        .take_if(|it| head.forward().angle_between(*it - head.pos) > limits.view.radians() / 2.0);
    let is_heard = now.events.iter().filter(|it| it["type"] == "sound").any(|sound| {
        let pos = Vec3::from_array(
            [0, 1, 2].map(|axis| sound["pos"][axis].as_f64().unwrap_or_default() as f32),
        );
        let is_within = |source: Vec3, range: f32| {
            source.distance(pos) < OWN_SOUND && pos.distance(head.pos) < range
        };
        is_within(guard.eyes.pos, limits.hears_calls.0)
            || is_within(guard.pos, limits.hears_steps.0)
    });
    let is_told = now.events.iter().any(|it| it["type"] == "noticed" && it["by"] == guard.id.0);
    (guard.exposed.is_some() || is_heard || is_told).then_some(guard)
}

impl Pilot {
    /// From now on it plays within the `limits` of its tuning.
    pub fn become_fallible(&mut self, seed: u64) {
        let (rng, limits) = (ChaCha8Rng::seed_from_u64(seed), self.tuning.limits);
        let senses = self.senses.insert(Senses { rng, delayed: default(), known: default() });
        senses.filter(&mut self.now, &limits);
        self.tuning.hands.move_time = limits.hand_move_time;
    }

    /// Where it points, when it means to hit a guard there. It leads by what it has seen of the
    /// guard's speed, and its hand is off by a normal error.
    pub(crate) fn point_of_aim(&mut self, guard: Id, part: Vec3) -> Vec3 {
        let (eyes, now, limits) = (self.eyes(), self.now.time, self.tuning.limits);
        let Some(senses) = &mut self.senses else {
            return part;
        };
        let lead =
            senses.known.get(&guard).map_or(Vec3::ZERO, |it| it.velocity * (now - it.at) as f32);
        let (way, distance) = (part + lead - eyes).normalize_and_length();
        // The length of a normal error in two axes has this mean, at a deviation of 1.
        let deviation = limits.aim_error.radians() / std::f32::consts::FRAC_PI_2.sqrt();
        let off = deviation * (-2.0 * (1.0 - senses.rng.random::<f32>()).ln()).sqrt();
        let round = Quat::from_axis_angle(way, std::f32::consts::TAU * senses.rng.random::<f32>());
        eyes + (way + round * way.any_orthonormal_vector() * off.tan()) * distance
    }

    /// Seconds that it dithers before a risk, so that no two seeds meet the guards alike.
    pub fn hesitation(&mut self) -> f32 {
        let most = self.tuning.limits.hesitates.0;
        self.senses.as_mut().map_or(0.0, |it| it.rng.random::<f32>() * most)
    }

    /// Seconds to bring its eyes and its gun round to a point.
    pub(crate) fn time_to_turn(&self, point: Vec3) -> f32 {
        let angle = self.me().head.forward().angle_between(point - self.eyes()).to_degrees();
        self.senses.as_ref().map_or(0.0, |_| angle / self.tuning.limits.turn.0.max(1.0))
    }
}
