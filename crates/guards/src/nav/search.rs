//! Searches a map: for the islands that links lead to, and by A* for the links worth taking.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use bevy::prelude::*;

use super::{floors::Floor, link::Link, map::NavMap, mesh::MOST_CORNERS};
use crate::data::MoveLimits;

#[derive(Clone, Copy)]
pub enum Direction {
    Out,
    Back,
}

/// An entry into a polygon, across an edge or by a link.
#[derive(Clone, Copy)]
struct Visit {
    floor: Floor,
    cost: f32,
    node: usize,
    parent: Option<usize>,
}

impl NavMap {
    /// For each island, whether it can be reached from this one, or this one from it.
    pub(super) fn reachable(&self, from: usize, moves: &MoveLimits, way: Direction) -> Vec<bool> {
        let (mut is_reached, mut waiting) = (vec![false; self.islands.len()], vec![from]);
        is_reached[from] = true;
        while let Some(island) = waiting.pop() {
            for link in self.crossings[island][way as usize].iter().map(|&it| &self.links[it]) {
                let other = self.polygons[link.polygons[1 - way as usize]].island;
                if !is_reached[other] && link.is_within(moves) {
                    is_reached[other] = true;
                    waiting.push(other);
                }
            }
        }
        is_reached
    }

    /// In metres of running. It is never less than the distance, which A* relies on.
    pub(super) fn cost(&self, link: &Link) -> f32 {
        let run = link.trajectory.seconds() * self.tuning.motion.pace.0;
        run.max(link.from.distance(link.to)) + self.tuning.effort.0
    }

    /// The links on the cheapest way, if that costs less than `most`.
    pub(super) fn cheapest_links(
        &self,
        start: Floor,
        goal: Floor,
        moves: &MoveLimits,
        most: f32,
    ) -> Option<Vec<&Arc<Link>>> {
        // The nodes are the links, then each edge of each polygon, and then the start.
        let edge_node = |polygon, nth| self.links.len() + polygon * usize::from(MOST_CORNERS) + nth;
        let first = edge_node(self.polygons.len(), 0);
        let mut is_closed = vec![false; first + 1];
        let mut visits = vec![Visit { floor: start, cost: 0.0, node: first, parent: None }];
        // Floats that are not negative sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, index))) = open.pop() {
            let Visit { floor: Floor { point, polygon }, cost, node, .. } = visits[index];
            if std::mem::replace(&mut is_closed[node], true) {
                continue;
            }
            if polygon == goal.polygon {
                let trail = std::iter::successors(Some(index), |&it| visits[it].parent);
                let mut links: Vec<_> =
                    trail.filter_map(|it| self.links.get(visits[it].node)).collect();
                links.reverse();
                return Some(links);
            }
            let here = &self.polygons[polygon];
            let walks = here.edges.iter().enumerate().filter_map(|(nth, edge)| {
                let polygon_beyond = edge.beyond?;
                let crossing = crossing(edge.ends, point, goal.point);
                let floor = Floor { point: crossing, polygon: polygon_beyond };
                Some((edge_node(polygon, nth), floor, point.distance(crossing)))
            });
            let links = here.links.iter().map(|&nth| (nth, &self.links[nth]));
            let links = links.filter(|(_, link)| link.is_within(moves)).map(|(nth, link)| {
                let floor = Floor { point: link.to, polygon: link.polygons[1] };
                (nth, floor, point.distance(link.from) + self.cost(link))
            });
            for (node, floor, more) in walks.chain(links).filter(|it| !is_closed[it.0]) {
                let estimate = cost + more + floor.point.distance(goal.point);
                if estimate < most {
                    open.push(Reverse((estimate.to_bits(), visits.len())));
                    visits.push(Visit { floor, cost: cost + more, node, parent: Some(index) });
                }
            }
        }
        None
    }
}

/// The point of an edge by which the way between two others is shortest.
fn crossing([a, b]: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let (way, length) = (b - a).normalize_and_length();
    let [(from_along, from_off), (to_along, to_off)] = [from, to].map(|point| {
        let along = (point - a).dot(way);
        (along, point.distance(a + way * along))
    });
    let along = from_along.lerp(to_along, from_off / (from_off + to_off).max(f32::EPSILON));
    a + way * along.min(length).max(0.0)
}
