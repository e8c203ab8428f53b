//! A search from one point to several, by lazy Theta*: A* in which each step tries to go straight
//! from the last corner. It stops when its work for the frame is done, and goes on in the next.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    platform::collections::HashSet,
    prelude::*,
};

use super::{
    Air,
    chunk::Cell,
    map::{AirMap, INSET, nearest_in},
    obstacle::{GRID, Medium},
    sound::Acoustics,
};

/// The work of queueing a step or taking one up, besides 1 for each goal.
const WORK_TO_STEP: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct AirGoal {
    pub pos: Vec3,
    /// Metres of open air beyond which no way to it is wanted.
    pub range: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AirPath {
    /// From the start to the goal, or to the open air next to a goal that is against a solid.
    pub points: Vec<Vec3>,
    /// Metres, with what its bends cost.
    pub length: f32,
    /// What the doors and panes on it leave of a range.
    pub share: f32,
}

impl AirPath {
    /// Where a noise seems to come from, to whoever is at the goal.
    pub fn last_corner(&self) -> Vec3 {
        self.points.iter().nth_back(1).copied().unwrap_or_default()
    }
}

pub enum SearchProgress {
    /// The way to the goal of that index. There may be more to find.
    Found(usize, AirPath),
    /// The budget is spent.
    Paused,
    /// No other goal can be reached within its range and the limit on work.
    Finished,
}

struct Goal {
    index: usize,
    pos: Vec3A,
    range: f32,
    /// Whether `pos` has been moved into open air, which waits until the search is near.
    is_placed: bool,
}

#[derive(Clone, Copy)]
enum Target {
    Cell(Cell),
    Goal(usize),
}

#[derive(Clone, Copy)]
struct Step {
    point: Vec3A,
    target: Target,
    /// The step that it comes straight from.
    corner: usize,
    /// The step to come from if `corner` turns out to be hidden. None once that is settled.
    fallback: Option<usize>,
    length: f32,
    share: f32,
}

pub struct AirSearch {
    start: Vec3A,
    goals: Vec<Goal>,
    acoustics: Acoustics,
    longest_range: f32,
    work_left: u32,
    /// The first is the start.
    steps: Vec<Step>,
    /// By the least that a way through each could cost, in centimetres, and then the newest.
    queue: BinaryHeap<(Reverse<u32>, usize)>,
    /// The middles of the cells that have been entered.
    closed: HashSet<IVec3>,
    /// The metres by which it has fallen short of a goal, the step that came so near, and where.
    nearest: Option<(f32, usize, Vec3A)>,
    neighbours: Vec<Cell>,
}

impl AirSearch {
    /// Work is counted, and not timed, so that a search ends in the same frame on every machine.
    pub fn new(start: Vec3, goals: &[AirGoal], acoustics: Acoustics, most_work: u32) -> Self {
        let goal = |(index, it): (usize, &AirGoal)| Goal {
            index,
            pos: it.pos.into(),
            range: it.range,
            is_placed: false,
        };
        Self {
            start: start.into(),
            goals: goals.iter().enumerate().map(goal).collect(),
            acoustics,
            longest_range: goals.iter().map(|it| it.range).fold(0.0, f32::max),
            work_left: if start.is_finite() { most_work } else { 0 },
            steps: Vec::new(),
            queue: default(),
            closed: default(),
            nearest: None,
            neighbours: Vec::new(),
        }
    }

    /// Takes the work that it does from `budget`. Give it the same map each time.
    pub fn advance(&mut self, air: &Air, map: &mut AirMap, budget: &mut u32) -> SearchProgress {
        while self.work_left > 0 && !self.goals.is_empty() {
            if *budget == 0 {
                return SearchProgress::Paused;
            }
            let mut found = None;
            if self.steps.is_empty() {
                self.begin(air, map);
            } else if let Some((Reverse(cost), nth)) = self.queue.pop() {
                found = self.take_up(air, map, nth, cost);
            } else {
                break;
            }
            let work = std::mem::take(&mut map.work) + WORK_TO_STEP + self.goals.len() as u32;
            *budget = budget.saturating_sub(work);
            self.work_left = self.work_left.saturating_sub(work);
            if let Some((index, path)) = found {
                return SearchProgress::Found(index, path);
            }
        }
        SearchProgress::Finished
    }

    /// The way to wherever it has come nearest to a goal.
    pub fn nearest_path(&self) -> Option<AirPath> {
        let (_, corner, point) = self.nearest?;
        let length = self.length_by(corner, point);
        Some(self.path_to(Step { point, corner, length, ..self.steps[corner] }))
    }

    fn begin(&mut self, air: &Air, map: &mut AirMap) {
        // Only here, or a swinging door would have its chunk rebuilt in every frame of the search.
        map.refresh(air);
        let Some((point, cell)) = map.entry(air, self.start) else {
            self.work_left = 0;
            return;
        };
        let (target, length) = (Target::Cell(cell), point.distance(self.start));
        let entry = Step { point, target, corner: 0, fallback: None, length, share: 1.0 };
        self.steps.push(Step { point: self.start, length: 0.0, ..entry });
        self.offer(entry);
    }

    fn take_up(
        &mut self,
        air: &Air,
        map: &mut AirMap,
        nth: usize,
        queued_at: u32,
    ) -> Option<(usize, AirPath)> {
        let mut step = self.steps[nth];
        if matches!(step.target, Target::Cell(cell) if self.closed.contains(&key_of(cell))) {
            return None;
        }
        let mut cost = self.cost(&step)?;
        if cost <= queued_at
            && let Some(fallback) = step.fallback.take()
        {
            if !map.is_open(air, step.point, self.steps[step.corner].point) {
                (step.corner, step.length) = (fallback, self.length_by(fallback, step.point));
                cost = self.cost(&step)?;
            }
            self.steps[nth] = step;
        }
        // It has gained a corner, or the goal that it was heading for has been found.
        if cost > queued_at {
            self.queue.push((Reverse(cost), nth));
            return None;
        }
        match step.target {
            Target::Goal(index) => {
                self.goals.retain(|it| it.index != index);
                Some((index, self.path_to(step)))
            }
            Target::Cell(cell) => {
                self.closed.insert(key_of(cell));
                self.offer_goals(air, map, nth, cell);
                self.offer_neighbours(air, map, nth, cell);
                None
            }
        }
    }

    fn offer_goals(&mut self, air: &Air, map: &mut AirMap, nth: usize, cell: Cell) {
        if cell.medium != Medium::Open {
            return;
        }
        let mut reached = Vec::new();
        self.goals.retain_mut(|goal| {
            let point = nearest_in(cell.bounds, goal.pos);
            let gap = point.distance(goal.pos);
            if self.nearest.is_none_or(|nearest| gap < nearest.0) {
                self.nearest = Some((gap, nth, point));
            }
            if !goal.is_placed && gap < map.entry_reach() {
                let Some((entry, _)) = map.entry(air, goal.pos) else {
                    return false;
                };
                (goal.pos, goal.is_placed) = (entry, true);
            }
            if cell.bounds.closest_point(goal.pos) == goal.pos {
                reached.push((goal.index, goal.pos));
            }
            true
        });
        for (index, point) in reached {
            self.offer(self.step_after(nth, point, Target::Goal(index)));
        }
    }

    fn offer_neighbours(&mut self, air: &Air, map: &mut AirMap, nth: usize, cell: Cell) {
        let step = self.steps[nth];
        let Some((aim, _)) = self.nearest_goal(&step) else {
            return;
        };
        let mut neighbours = std::mem::take(&mut self.neighbours);
        map.neighbours(air, cell.bounds, &mut neighbours);
        for next in neighbours.drain(..) {
            let share = step.share * self.acoustics.share_entering(cell.medium, next.medium);
            if share > 0.0 && !self.closed.contains(&key_of(next)) {
                map.work += WORK_TO_STEP + self.goals.len() as u32;
                let point = crossing(cell.bounds, next.bounds, self.steps[step.corner].point, aim);
                self.offer(Step { share, ..self.step_after(nth, point, Target::Cell(next)) });
            }
        }
        self.neighbours = neighbours;
    }

    fn step_after(&self, nth: usize, point: Vec3A, target: Target) -> Step {
        let Step { corner, share, .. } = self.steps[nth];
        let length = self.length_by(corner, point);
        Step { point, target, corner, fallback: Some(nth), length, share }
    }

    fn offer(&mut self, step: Step) {
        if let Some(cost) = self.cost(&step) {
            self.queue.push((Reverse(cost), self.steps.len()));
            self.steps.push(step);
        }
    }

    fn length_by(&self, corner: usize, point: Vec3A) -> f32 {
        let corner = &self.steps[corner];
        let (before, after) =
            (corner.point - self.steps[corner.corner].point, point - corner.point);
        let (length, both) = (after.length(), before.length() * after.length());
        let bend = if both > 0.0 { 1.0 - before.dot(after) / both } else { 0.0 };
        // A short leg is a jog between cells more than it is a turn.
        let bend_cost = self.acoustics.per_bend.min(before.length()).min(length).max(0.0) * bend;
        corner.length + length + bend_cost
    }

    /// Of those that are still in range from a step, with the metres to it.
    fn nearest_goal(&self, step: &Step) -> Option<(Vec3A, f32)> {
        let mut nearest: Option<(Vec3A, f32)> = None;
        for goal in &self.goals {
            let gap = goal.pos.distance(step.point);
            if step.length + gap < goal.range * step.share
                && nearest.is_none_or(|it| gap < it.1)
                && !matches!(step.target, Target::Goal(index) if index != goal.index)
            {
                nearest = Some((goal.pos, gap));
            }
        }
        nearest
    }

    /// The range that a door or a pane takes counts as so much more way.
    fn cost(&self, step: &Step) -> Option<u32> {
        let (_, gap) = self.nearest_goal(step)?;
        Some((100.0 * (step.length + gap + (1.0 - step.share) * self.longest_range)) as u32)
    }

    fn path_to(&self, end: Step) -> AirPath {
        let earlier = |&nth: &usize| (nth > 0).then(|| self.steps[nth].corner);
        let corners = std::iter::successors(Some(end.corner), earlier);
        let points = [end.point].into_iter().chain(corners.map(|nth| self.steps[nth].point));
        let mut points: Vec<_> = points.map(Vec3::from).collect();
        points.reverse();
        AirPath { points, length: end.length, share: end.share }
    }
}

fn key_of(cell: Cell) -> IVec3 {
    (cell.bounds.center() * (2.0 / GRID)).as_ivec3()
}

/// About where the shortest way between two points crosses the face that two cells share.
fn crossing(a: Aabb3d, b: Aabb3d, from: Vec3A, to: Vec3A) -> Vec3A {
    let (min, max) = (a.min.max(b.min), a.max.min(b.max));
    let inset = Vec3A::select(min.cmplt(max), Vec3A::splat(INSET), Vec3A::ZERO);
    let between = |before: f32, after: f32| {
        let point = from.lerp(to, before / (before + after).max(f32::EPSILON));
        point.max(min + inset).min(max - inset)
    };
    let axis = (max - min).min_position();
    let first = between((from[axis] - min[axis]).abs(), (to[axis] - min[axis]).abs());
    between(from.distance(first), to.distance(first))
}
