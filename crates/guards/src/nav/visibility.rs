//! Shortest paths on an island, by A* over the corners of its rim that are in sight of each other.
//! Sight is traced from polygon to polygon, so floors that lie over one another stay apart.

use std::sync::OnceLock;

use bevy::{math::DVec2, prelude::*};
use pathfinding::directed::astar::astar;

use super::floors::Floor;

/// Cells by which a point is kept inside its polygon, so that rounding never puts it behind a wall.
const INSET: f64 = 1e-6;

/// Of a polygon, with the edge that leads from it to the next.
pub struct Vertex {
    pub point: Vec3,
    /// As seen from above, in whole cells, so that sums on vertices are exact. They run anticlockwise.
    pub flat: DVec2,
    pub beyond: Option<usize>,
}

/// A vertex where the rim juts into the floor. A shortest path turns nowhere else.
struct Corner {
    point: Vec3,
    flat: DVec2,
    /// Those that meet at it.
    polygons: Vec<usize>,
    in_sight: OnceLock<Vec<usize>>,
}

pub struct VisibilityGraph {
    polygons: Vec<Vec<Vertex>>,
    corners: Vec<Corner>,
    /// For each polygon.
    corners_of: Vec<Vec<usize>>,
}

/// A point, and where it is in cells.
#[derive(Clone, Copy)]
pub struct Place {
    pub floor: Floor,
    pub flat: DVec2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Start,
    Corner(usize),
    Goal,
}

/// The directions from the right one round to the left one, under half a turn.
#[derive(Clone, Copy)]
struct Cone([DVec2; 2]);

impl Cone {
    fn contains(self, way: DVec2) -> bool {
        self.0[0].perp_dot(way) >= 0.0 && way.perp_dot(self.0[1]) >= 0.0
    }

    fn intersection(self, Self([right, left]): Self) -> Self {
        Self([
            if self.0[0].perp_dot(right) > 0.0 { right } else { self.0[0] },
            if left.perp_dot(self.0[1]) > 0.0 { left } else { self.0[1] },
        ])
    }

    fn is_open(self) -> bool {
        self.0[0].perp_dot(self.0[1]) > 0.0
    }
}

impl VisibilityGraph {
    pub fn new(polygons: Vec<Vec<Vertex>>) -> Result<Self> {
        if !polygons.iter().all(|it| is_convex(it)) {
            return Err("their navigation mesh has a polygon that is not convex".into());
        }
        let (mut corners, mut corners_of) = (Vec::new(), vec![Vec::new(); polygons.len()]);
        for (polygon, vertices) in polygons.iter().enumerate() {
            for (vertex, next) in sides(vertices).filter(|it| it.0.beyond.is_none()) {
                let arriving = |it: usize| sides(&polygons[it]).find(|it| it.1.flat == vertex.flat);
                let fan = std::iter::successors(Some(polygon), |&it| arriving(it)?.0.beyond);
                let fan: Vec<_> = fan.take(polygons.len()).collect();
                let before = fan.last().and_then(|&it| arriving(it)).map_or(vertex, |it| it.0);
                let (before, after) = (vertex.flat - before.flat, next.flat - vertex.flat);
                // By the tip of a wall with no thickness, the rim turns right back.
                if before.perp_dot(after) < 0.0 || before.angle_to(-after) == 0.0 {
                    fan.iter().for_each(|&it| corners_of[it].push(corners.len()));
                    let Vertex { point, flat, .. } = *vertex;
                    corners.push(Corner { point, flat, polygons: fan, in_sight: default() });
                }
            }
        }
        Ok(Self { polygons, corners, corners_of })
    }

    /// The start, each corner on the way, and the goal.
    pub fn path(&self, start: Place, goal: Place) -> Option<Vec<Vec3>> {
        let [from, to] = [start, goal].map(|it| self.inset(it));
        let mut is_straight = false;
        let first = self.corners_in_sight(from, &[start.floor.polygon], |polygon, cone| {
            is_straight |=
                polygon == goal.floor.polygon && cone.is_none_or(|it| it.contains(to - from));
        });
        if is_straight {
            return Some(vec![start.floor.point, goal.floor.point]);
        }
        let last = self.corners_in_sight(to, &[goal.floor.polygon], |_, _| {});
        let point = |node| match node {
            Node::Start => start.floor.point,
            Node::Corner(nth) => self.corners[nth].point,
            Node::Goal => goal.floor.point,
        };
        let millimetres = |a, b| (point(a).distance(point(b)) * 1e3).ceil() as u64;
        let successors = |&node: &Node| {
            let (corners, sees_goal) = match node {
                Node::Corner(nth) => (self.seen_from(nth), last.binary_search(&nth).is_ok()),
                _ => (&first[..], false),
            };
            let next = corners.iter().map(|&it| Node::Corner(it));
            next.chain(sees_goal.then_some(Node::Goal)).map(move |it| (it, millimetres(node, it)))
        };
        let estimate = |&node: &Node| millimetres(node, Node::Goal);
        let (nodes, _) = astar(&Node::Start, successors, estimate, |&it| it == Node::Goal)?;
        Some(nodes.into_iter().map(point).collect())
    }

    fn seen_from(&self, corner: usize) -> &[usize] {
        let Corner { flat, polygons, in_sight, .. } = &self.corners[corner];
        in_sight.get_or_init(|| self.corners_in_sight(*flat, polygons, |_, _| {}))
    }

    /// In order. `visit` is given each part of a polygon that is in sight, or no cone for the whole.
    fn corners_in_sight(
        &self,
        eye: DVec2,
        polygons: &[usize],
        mut visit: impl FnMut(usize, Option<Cone>),
    ) -> Vec<usize> {
        let mut waiting: Vec<_> = polygons.iter().map(|&it| (it, None::<Cone>)).collect();
        let mut seen = Vec::new();
        while let Some((polygon, cone)) = waiting.pop() {
            visit(polygon, cone);
            let is_seen =
                |it: &&usize| cone.is_none_or(|c| c.contains(self.corners[**it].flat - eye));
            seen.extend(self.corners_of[polygon].iter().filter(is_seen));
            waiting.extend(sides(&self.polygons[polygon]).filter_map(|(vertex, next)| {
                let edge =
                    Some(Cone([vertex.flat - eye, next.flat - eye])).filter(|it| it.is_open())?;
                let through = cone.map_or(edge, |it| it.intersection(edge));
                through.is_open().then_some((vertex.beyond?, Some(through)))
            }));
        }
        seen.sort_unstable();
        seen.dedup();
        seen
    }

    fn inset(&self, Place { floor, flat }: Place) -> DVec2 {
        let vertices = &self.polygons[floor.polygon];
        let middle = vertices.iter().map(|it| it.flat).sum::<DVec2>() / vertices.len() as f64;
        let shares = sides(vertices).map(|(vertex, next)| {
            let depth =
                |it: DVec2| (next.flat - vertex.flat).normalize().perp_dot(it - vertex.flat);
            if depth(flat) < INSET {
                (INSET - depth(flat)) / (depth(middle) - depth(flat))
            } else {
                0.0
            }
        });
        flat.lerp(middle, shares.fold(0.0, f64::max))
    }
}

fn sides(vertices: &[Vertex]) -> impl Iterator<Item = (&Vertex, &Vertex)> {
    vertices.iter().zip(vertices.iter().cycle().skip(1))
}

/// Sight could go round for ever in a mesh with any other.
fn is_convex(vertices: &[Vertex]) -> bool {
    sides(vertices).all(|(a, b)| {
        let depths = || vertices.iter().map(|it| (b.flat - a.flat).perp_dot(it.flat - a.flat));
        depths().all(|it| it >= 0.0) && depths().any(|it| it > 0.0)
    })
}
