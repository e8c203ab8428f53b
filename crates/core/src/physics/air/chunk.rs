//! A cube of the level as a k-d tree, which is split at the solids' faces as far as it is visited.
//! A room is then a few large cells, and a doorway is exactly as wide as it is built.

use bevy::{math::bounding::Aabb3d, prelude::*};

use super::obstacle::{GRID, Medium, Obstacle};

/// The work of weighing one obstacle for a split. Visiting a node is 1.
const WORK_TO_WEIGH: u32 = 25;

/// A box that is all of one medium.
#[derive(Clone, Copy)]
pub struct Cell {
    pub bounds: Aabb3d,
    pub medium: Medium,
}

#[derive(Clone, Copy)]
enum Node {
    Leaf(Cell),
    /// The child above the plane follows the one below it.
    Split {
        axis: usize,
        at: f32,
        below: usize,
    },
}

enum Slot {
    /// With the obstacles that may reach into it.
    Unvisited(Aabb3d, Vec<usize>),
    Visited(Node),
}

pub struct Chunk {
    obstacles: Vec<Obstacle>,
    slots: Vec<Slot>,
}

impl Chunk {
    pub const ROOT: usize = 0;

    pub fn new(bounds: Aabb3d, obstacles: Vec<Obstacle>) -> Self {
        Self { slots: vec![Slot::Unvisited(bounds, (0..obstacles.len()).collect())], obstacles }
    }

    /// Adds the cells under a node that reach into an area, other than walls.
    pub fn cells(&mut self, node: usize, area: &Aabb3d, found: &mut Vec<Cell>, work: &mut u32) {
        match self.visit(node, work) {
            Node::Leaf(cell) if cell.medium == Medium::Wall => {}
            Node::Leaf(cell) => found.push(cell),
            Node::Split { axis, at, below } => {
                if area.min[axis] < at {
                    self.cells(below, area, found, work);
                }
                if area.max[axis] >= at {
                    self.cells(below + 1, area, found, work);
                }
            }
        }
    }

    /// Whether a line within a node is all in open air.
    pub fn is_open(&mut self, node: usize, from: Vec3A, to: Vec3A, work: &mut u32) -> bool {
        match self.visit(node, work) {
            Node::Leaf(cell) => cell.medium == Medium::Open,
            Node::Split { axis, at, below } => {
                let (start, end) = (from[axis] - at, to[axis] - at);
                if start * end >= 0.0 {
                    return self.is_open(below + usize::from(start + end >= 0.0), from, to, work);
                }
                let crossing = from.lerp(to, start / (start - end));
                self.is_open(below + usize::from(start > 0.0), from, crossing, work)
                    && self.is_open(below + usize::from(end > 0.0), crossing, to, work)
            }
        }
    }

    #[inline]
    fn visit(&mut self, nth: usize, work: &mut u32) -> Node {
        *work += 1;
        match &mut self.slots[nth] {
            Slot::Visited(node) => *node,
            Slot::Unvisited(bounds, near) => {
                let (bounds, near) = (*bounds, std::mem::take(near));
                *work += WORK_TO_WEIGH * (near.len() as u32 + 1);
                let node = self.divide(bounds, &near);
                self.slots[nth] = Slot::Visited(node);
                node
            }
        }
    }

    /// The result does not depend on the obstacles' order, which is Rapier's.
    fn divide(&mut self, bounds: Aabb3d, near: &[usize]) -> Node {
        let clip = |&nth: &usize| Some((nth, self.obstacles[nth].clip(bounds)?));
        let parts: Vec<_> = near.iter().filter_map(clip).collect();
        let (mut densest, mut filling, mut to_halve) = (Medium::Open, Medium::Open, None);
        for &(nth, part) in &parts {
            let obstacle = &self.obstacles[nth];
            densest = densest.max(obstacle.medium);
            if part == bounds {
                match obstacle.axis_to_halve(bounds) {
                    None => filling = filling.max(obstacle.medium),
                    axis => to_halve = to_halve.max(axis),
                }
            }
        }
        let leaf = Node::Leaf(Cell { bounds, medium: densest });
        if filling == densest {
            return leaf;
        }
        let middle = |axis: usize| {
            let at = (bounds.min[axis].midpoint(bounds.max[axis]) / GRID).round() * GRID;
            (bounds.min[axis] < at && at < bounds.max[axis]).then_some((axis, at))
        };
        let Some((axis, at)) = best_face(bounds, &parts).or_else(|| middle(to_halve?)) else {
            return leaf;
        };
        let (mut lower, mut upper, below) = (bounds, bounds, self.slots.len());
        (lower.max[axis], upper.min[axis]) = (at, at);
        for half in [lower, upper] {
            let inside = parts
                .iter()
                .filter(|(_, part)| part.min[axis] < half.max[axis])
                .filter(|(_, part)| part.max[axis] > half.min[axis]);
            self.slots.push(Slot::Unvisited(half, inside.map(|it| it.0).collect()));
        }
        Node::Split { axis, at, below }
    }
}

/// By the surface area heuristic, which fences off clutter before it cuts that up.
fn best_face(bounds: Aabb3d, parts: &[(usize, Aabb3d)]) -> Option<(usize, f32)> {
    let size = bounds.max - bounds.min;
    let (mut best, mut least) = (None, f32::INFINITY);
    let mut faces = Vec::with_capacity(2 * parts.len());
    for axis in 0..3 {
        let (wide, high) = (size[(axis + 1) % 3], size[(axis + 2) % 3]);
        let area = |length: f32| wide * high + length * (wide + high);
        // In steps of the grid, doubled. An odd one begins a part, and sorts after one that ends.
        let face = |at: f32| 2 * ((at - bounds.min[axis]) / GRID) as u32;
        faces.clear();
        for (_, part) in parts {
            faces.extend([face(part.min[axis]) + 1, face(part.max[axis])]);
        }
        faces.sort_unstable();
        let (mut below, mut above) = (0.0, parts.len() as f32);
        for &face in &faces {
            let (along, begins) = ((face / 2) as f32 * GRID, (face % 2) as f32);
            above -= 1.0 - begins;
            let cost = area(along) * below + area(size[axis] - along) * above;
            if 0.0 < along && along < size[axis] && cost < least {
                (best, least) = (Some((axis, bounds.min[axis] + along)), cost);
            }
            below += begins;
        }
    }
    best
}
