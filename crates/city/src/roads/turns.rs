//! The turns from one lane into the next, and which of them cross.

use bevy::prelude::*;

use super::{Lane, Roads};
use crate::style::TrafficStyle;

/// The straight pieces that a turn is made of.
const TURN_PIECES: usize = 16;

pub(crate) struct Turn {
    pub into: usize,
    pub length: f32,
    pub is_straight: bool,
    /// The turns that come too near it for both to be driven at once, itself among them.
    pub crosses: Vec<usize>,
    path: Vec<Vec3>,
}

impl Turn {
    fn new(from: &Lane, into: usize, onward: &Lane) -> Self {
        let [arriving, leaving] = [from, onward].map(Lane::way);
        // With handles of this length, a cubic follows an arc of a circle.
        let quarter = arriving.angle_between(leaving) / 4.0;
        let pull = from.end.distance(onward.start) / (3.0 * quarter.cos().powi(2));
        let [a, b, c, d] =
            [from.end, from.end + arriving * pull, onward.start - leaving * pull, onward.start];
        let point = |nth| {
            let share = nth as f32 / TURN_PIECES as f32;
            let middle = b.lerp(c, share);
            a.lerp(b, share).lerp(middle, share).lerp(middle.lerp(c.lerp(d, share), share), share)
        };
        let path: Vec<_> = (0..=TURN_PIECES).map(point).collect();
        let length = path.windows(2).map(|piece| piece[0].distance(piece[1])).sum();
        Self { into, length, is_straight: arriving.dot(leaving) > 0.9, crosses: Vec::new(), path }
    }

    /// That many metres into it.
    pub fn at(&self, mut along: f32) -> Vec3 {
        for piece in self.path.windows(2) {
            let length = piece[0].distance(piece[1]);
            if along <= length {
                return piece[0].move_towards(piece[1], along);
            }
            along -= length;
        }
        self.path[TURN_PIECES]
    }
}

impl Roads {
    pub(super) fn lay_turns(&mut self, style: &TrafficStyle) {
        let mut at_junction = vec![Vec::new(); self.junctions.len()];
        for nth in 0..self.lanes.len() {
            let (from, to) = (self.lanes[nth].from, self.lanes[nth].to);
            // The lanes are in the order of where they start.
            let [first, last] =
                [to, to + 1].map(|at| self.lanes.partition_point(|lane| lane.from < at));
            for into in first..last {
                if self.lanes[into].to != from {
                    self.lanes[nth].turns.push(self.turns.len());
                    at_junction[to].push(self.turns.len());
                    self.turns.push(Turn::new(&self.lanes[nth], into, &self.lanes[into]));
                }
            }
        }
        for turns in at_junction {
            for &turn in &turns {
                let is_near = |other: &usize| {
                    self.turns[turn].path.iter().any(|own| {
                        self.turns[*other]
                            .path
                            .iter()
                            .any(|it| it.distance(*own) < style.clearance.0)
                    })
                };
                self.turns[turn].crosses = turns
                    .iter()
                    .copied()
                    .filter(|other| *other == turn || is_near(other))
                    .collect();
            }
        }
    }
}
