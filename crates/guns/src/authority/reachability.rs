//! Whether a body could get near enough to a thing to take it: a flood fill outward from there,
//! a little in each step.

use std::{collections::HashSet, f32::consts::TAU};

use bevy::prelude::*;
use parapet_core::physics::{Solids, ball};

use crate::data::Recovery;

/// From the thing, in which to look for room.
const RAYS: usize = 96;
const CELLS_IN_STEP: usize = 16;
/// A space with more is taken to be open. At the usual radius it is 1,000 m³.
const MOST_CELLS: usize = 8000;
/// Metres of clear air overhead that count as the sky.
const OPEN_SKY: f32 = 100.0;
const AXES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y, Vec3::Y];

pub struct FloodFill {
    radius: f32,
    lowest: f32,
    waiting: Vec<Vec3>,
    seen: HashSet<IVec3>,
}

impl FloodFill {
    /// It starts from each place in sight of the thing that has room for a body. Nobody can go
    /// below `lowest`.
    pub fn new(solids: &Solids, thing: Vec3, tuning: &Recovery, lowest: f32) -> Self {
        let radius = tuning.body_radius.0.max(0.05);
        let mut search = Self { radius, lowest, waiting: Vec::new(), seen: HashSet::new() };
        for way in (0..RAYS).map(spread_over_sphere).chain(AXES) {
            let wall = solids.ray(thing, way * tuning.reach.0);
            let length = wall.map_or(tuning.reach.0, |wall| wall.distance);
            let points =
                (1..=(length / radius) as usize).map(|nth| thing + way * radius * nth as f32);
            let mut roomy = points.filter(|&at| solids.clearance(at, 2.0 * radius) >= radius);
            roomy.next_back().into_iter().for_each(|at| search.add(at));
        }
        search
    }

    /// None while it has further to look. A player is known to have been at each of `visited`.
    pub fn go_on(&mut self, solids: &Solids, visited: &[Vec3]) -> Option<bool> {
        let (body, cell) = (ball(self.radius), 2.0 * self.radius);
        for _ in 0..CELLS_IN_STEP {
            let Some(at) = self.waiting.pop() else {
                return Some(false);
            };
            let leads_to = |to: Vec3| {
                solids.ray(at, to - at).is_none() && solids.sweep(&body, at, to - at).is_none()
            };
            if self.seen.len() > MOST_CELLS
                || leads_to(at + Vec3::Y * OPEN_SKY)
                || visited.iter().any(|&it| it.distance(at) < OPEN_SKY && leads_to(it))
            {
                return Some(true);
            }
            for way in AXES {
                self.add(at + solids.slide(&body, at, way * cell, |normal| normal));
            }
        }
        None
    }

    fn add(&mut self, at: Vec3) {
        if at.y > self.lowest && self.seen.insert((at / (2.0 * self.radius)).floor().as_ivec3()) {
            self.waiting.push(at);
        }
    }
}

/// A Fibonacci lattice.
fn spread_over_sphere(nth: usize) -> Vec3 {
    let height = (2 * nth + 1) as f32 / RAYS as f32 - 1.0;
    let round = Vec2::from_angle(nth as f32 * TAU / std::f32::consts::GOLDEN_RATIO);
    (round * (1.0 - height * height).sqrt()).extend(height).xzy()
}
