//! Finds links, by looking straight out from the rim of a navigation mesh for floors to land on.

use bevy::prelude::*;

use super::{
    floors::{Floor, FloorTriangle, Floors},
    ladders::Ladder,
    link::Link,
    map::Polygon,
    obstacles::{Nearby, Obstacles},
};
use crate::data::{MeshTuning, RouteTuning};

/// Along one line. It bounds the time that a tuning file can ask for.
const MOST_STRIDES: u16 = 64;
/// Between the rim and `rim_reach`, in looking for an edge.
const EDGE_SAMPLES: u8 = 12;
/// Metres inside the rim at which a probe starts.
const INSET: f32 = 0.1;

/// What ends the mesh, and how many metres ahead.
#[derive(Clone, Copy)]
pub enum Barrier {
    Edge(f32),
    Wall(f32),
    /// With the height of its highest rung.
    Ladder(f32, f32),
}

pub struct LinkFinder<'a> {
    pub polygons: &'a [Polygon],
    pub floors: &'a Floors,
    pub obstacles: &'a Obstacles,
    pub mesh: &'a MeshTuning,
    pub tuning: &'a RouteTuning,
}

impl LinkFinder<'_> {
    pub fn find(&self, ladders: &[Ladder]) -> Vec<Link> {
        let (search, mut links) = (&self.tuning.search, Vec::new());
        for (index, polygon) in self.polygons.iter().enumerate() {
            let corners = polygon.edges.iter().map(|edge| edge.ends[0]);
            let middle = corners.sum::<Vec3>() / polygon.edges.len() as f32;
            for [a, b] in polygon.edges.iter().filter(|it| it.beyond.is_none()).map(|it| it.ends) {
                let normal = (b - a).cross(Vec3::Y).normalize_or_zero();
                let way = normal * normal.dot(a - middle).signum();
                let length = a.xz().distance(b.xz());
                if length < self.mesh.radius.0 || way == Vec3::ZERO {
                    continue;
                }
                let count = (length / search.spacing.0.max(self.mesh.cell.0)).round().max(1.0);
                for nth in 0..count as u32 {
                    let point = a.lerp(b, (nth as f32 + 0.5) / count) - way * INSET;
                    links.extend(self.probe(Floor { point, polygon: index }, way, None));
                }
            }
        }
        let reach = Vec2::new(self.mesh.radius.0, self.tuning.courier.ledge_reach);
        for ladder in ladders {
            for way in [ladder.normal, -ladder.normal] {
                let near = ladder.foot - way * (2.0 * self.mesh.radius.0);
                if let Some(start) = self.floors.under(near, reach, self.mesh.step.0, |_| true) {
                    links.extend(self.probe(start, way, Some(ladder.top)));
                }
            }
        }
        links
    }

    fn probe(&self, start: Floor, way: Vec3, ladder_top: Option<f32>) -> Vec<Link> {
        let (search, courier, point) = (&self.tuning.search, &self.tuning.courier, start.point);
        let lowest = point.y - search.deepest_drop.0.min(courier.deepest_safe_drop()).max(0.0);
        let highest = ladder_top
            .map_or(point.y + courier.highest_climb(), |top| top + courier.widest_rung_gap);
        let heights = [lowest - self.mesh.step.0, highest + self.mesh.step.0];
        let nearby = self.obstacles.along(point, way * search.longest_jump.0, heights);
        let Some(from) = nearby.floor(point) else {
            return Vec::new();
        };
        let start = Floor { point: from, ..start };
        let mut probe = Probe { finder: self, start, way, nearby, floors: Vec::new() };
        let (barrier, farthest) = match (probe.barrier(highest), ladder_top) {
            (Some(Barrier::Wall(wall)), Some(top)) => {
                (Barrier::Ladder(wall, top), search.longest_vault.0)
            }
            (Some(wall @ Barrier::Wall(_)), None) => (wall, search.longest_vault.0),
            (Some(edge), None) => (edge, search.longest_jump.0),
            _ => return Vec::new(),
        };
        let behind = search.longest_run_up.0;
        probe.floors = self.floors.along(from - way * behind, way * (behind + farthest), heights);
        probe.links(barrier, farthest, lowest)
    }
}

/// One line out from the rim.
pub struct Probe<'a> {
    pub finder: &'a LinkFinder<'a>,
    pub start: Floor,
    /// Level, and of length one.
    pub way: Vec3,
    pub nearby: Nearby<'a>,
    floors: Vec<&'a FloorTriangle>,
}

/// A floor that the line crosses.
struct Surface {
    island: usize,
    height: f32,
    /// The last stride at which it was seen.
    seen_at: u16,
    tries_left: u8,
}

impl Probe<'_> {
    /// That many metres along the line, at a height in the world.
    pub fn at(&self, distance: f32, height: f32) -> Vec3 {
        (self.start.point + self.way * distance).with_y(height)
    }

    /// None at the end of the mapped area, and at a wall that is higher than `highest`.
    fn barrier(&self, highest: f32) -> Option<Barrier> {
        let (from, search) = (self.start.point, &self.finder.tuning.search);
        let wall = self.nearby.sweep(from, self.at(search.rim_reach.0, from.y));
        let spacing = search.rim_reach.0 / f32::from(EDGE_SAMPLES);
        let ahead = (1..=EDGE_SAMPLES).map(|nth| f32::from(nth) * spacing);
        let mut open = ahead.take_while(|&it| wall.is_none_or(|wall| it < wall));
        if let Some(edge) = open.find(|&it| self.nearby.floor(self.at(it, from.y)).is_none()) {
            return Some(Barrier::Edge(edge - spacing));
        }
        let wall = wall.filter(|&it| it > 0.0)?;
        self.nearby.crest(from, self.at(wall + spacing, from.y), highest)?;
        Some(Barrier::Wall(wall))
    }

    /// The floor behind the start, a stride at a time, for as far as it can be run along.
    pub fn run_up(&self) -> Vec<Floor> {
        let (search, step) = (&self.finder.tuning.search, self.finder.mesh.step.0);
        let mut floors = vec![self.start];
        for (_, distance) in self.strides(search.longest_run_up.0) {
            let height = floors[floors.len() - 1].point.y;
            let mut here = self.floors.iter().filter_map(|it| it.at(self.at(-distance, height)));
            match here.find(|it| (it.point.y - height).abs() < step) {
                Some(floor) if self.island(floor) == self.island(self.start) => floors.push(floor),
                _ => break,
            }
        }
        floors
    }

    fn island(&self, floor: Floor) -> usize {
        self.finder.polygons[floor.polygon].island
    }

    fn strides(&self, farthest: f32) -> impl Iterator<Item = (u16, f32)> + use<> {
        let stride = self.finder.tuning.search.stride.0;
        let all = (1..=MOST_STRIDES).map(move |nth| (nth, f32::from(nth) * stride));
        all.take_while(move |&(_, distance)| distance <= farthest)
    }

    /// At most one to each floor: the nearest landing that is a stride inside it.
    fn links(&self, barrier: Barrier, farthest: f32, lowest: f32) -> Vec<Link> {
        let (tuning, step) = (self.finder.tuning, self.finder.mesh.step.0);
        let (Barrier::Edge(begins) | Barrier::Wall(begins) | Barrier::Ladder(begins, _)) = barrier;
        let (mut surfaces, mut links) = (Vec::<Surface>::new(), Vec::new());
        let run_up = std::cell::LazyCell::new(|| self.run_up());
        for (nth, distance) in self.strides(farthest).filter(|it| it.1 > begins) {
            let column = self.at(distance, 0.0);
            for floor in self.floors.iter().filter_map(|it| it.at(column)) {
                let (island, height) = (self.island(floor), floor.point.y);
                let is_same =
                    |it: &&mut Surface| it.island == island && (it.height - height).abs() < step;
                let Some(surface) = surfaces.iter_mut().find(is_same) else {
                    let tries_left = tuning.search.landings_tried;
                    surfaces.push(Surface { island, height, seen_at: nth, tries_left });
                    continue;
                };
                let was_seen_at = std::mem::replace(&mut surface.seen_at, nth);
                surface.height = height;
                let fall_time = tuning.courier.fall_time(self.start.point.y - height);
                let nearest = begins + tuning.courier.radius + tuning.motion.drift.0 * fall_time;
                if surface.tries_left == 0 || was_seen_at + 1 != nth || distance < nearest {
                    continue;
                }
                surface.tries_left -= 1;
                let point = self.nearby.floor(floor.point).filter(|it| it.y >= lowest);
                let landing = point.map(|point| Floor { point, ..floor });
                if let Some(link) = landing.and_then(|it| self.link_to(it, barrier, &run_up)) {
                    surface.tries_left = 0;
                    links.push(link);
                }
            }
        }
        links
    }
}
