//! Cars. They follow from a seed and the level's clock, so every machine has the same ones.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{math::Pose, time::Clock};
use rand::{
    SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{random::TuningRng, roads::Roads, style::TrafficStyle};

const MOST_CARS: usize = 2000;
/// Lanes are at most this full on the whole, so that a queue always has somewhere to go.
const ROOM_FOR_EACH_CAR: usize = 3;
/// For a player who joins late, in one step of theirs.
const MOST_STEPS_AT_ONCE: u32 = 40;

#[derive(Component)]
#[require(Pose)]
pub struct Traffic {
    pub roads: Roads,
    pub(crate) style: TrafficStyle,
    rng: ChaCha8Rng,
    cars: Vec<Car>,
    /// The cars in each lane, from the front. One that is turning out of it is still there.
    queues: Vec<VecDeque<usize>>,
    /// For each junction, the cars that have asked to cross it, in the order of their asking.
    waiting: Vec<Vec<usize>>,
    steps: u64,
}

struct Car {
    lane: usize,
    /// Metres from its start. Past its length, the car is in its turn.
    along: f32,
    speed: f32,
    cruise: f32,
    turn: Option<usize>,
    may_turn: bool,
    /// At the last two steps.
    poses: [Pose; 2],
}

impl Car {
    /// The turn that it has chosen, once its junction lets it go.
    fn granted_turn(&self) -> Option<usize> {
        self.turn.filter(|_| self.may_turn)
    }
}

impl Traffic {
    /// Seconds in one step.
    pub const STEP: f64 = 0.1;

    pub(crate) fn new(
        roads: Roads,
        count: usize,
        seed: u64,
        style: TrafficStyle,
    ) -> Result<Self, String> {
        let most = (roads.lanes.iter().map(|lane| lane.room).sum::<usize>() / ROOM_FOR_EACH_CAR)
            .min(MOST_CARS);
        if count > most {
            return Err(format!("over the limit of {most} cars for these roads"));
        }
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut places: Vec<_> = roads
            .lanes
            .iter()
            .enumerate()
            .flat_map(|(nth, lane)| (0..lane.room).map(move |place| (place, nth)))
            .collect();
        places.shuffle(&mut rng);
        places.sort_by_key(|&(place, _)| place);
        let (queues, waiting) =
            (vec![default(); roads.lanes.len()], vec![default(); roads.junctions.len()]);
        let mut traffic = Self { roads, style, rng, cars: Vec::new(), queues, waiting, steps: 0 };
        for (nth, &(place, lane)) in places[..count].iter().enumerate() {
            let along = traffic.roads.lanes[lane].length - place as f32 * style.spacing.0;
            let cruise = traffic.rng.between(style.cruise);
            traffic.queues[lane].push_back(nth);
            traffic.cars.push(Car {
                lane,
                along,
                speed: 0.0,
                cruise,
                turn: None,
                may_turn: false,
                poses: default(),
            });
            traffic.cars[nth].poses = [traffic.pose_of(&traffic.cars[nth]); 2];
        }
        Ok(traffic)
    }

    /// Each car at that time of the level, which should lie within the last step.
    pub fn cars(&self, time: f64) -> impl Iterator<Item = Pose> {
        let share = (time / Self::STEP + 1.0 - self.steps as f64).clamp(0.0, 1.0) as f32;
        self.cars.iter().map(move |car| car.poses[0].lerp(car.poses[1], share))
    }

    pub fn is_behind(&self, time: f64) -> bool {
        (self.steps as f64) * Self::STEP < time
    }

    pub fn has_room(&self, lane: usize) -> bool {
        self.queues[lane].len() < self.roads.lanes[lane].room
    }

    pub fn step(&mut self) {
        self.steps += 1;
        (0..self.waiting.len()).for_each(|junction| self.give_way(junction));
        (0..self.cars.len()).for_each(|car| self.drive(car));
    }

    /// A car may turn when the lane beyond has room, and it crosses nobody who asked before it.
    fn give_way(&mut self, junction: usize) {
        let waiting = std::mem::take(&mut self.waiting[junction]);
        let mut taken: Vec<_> =
            waiting.iter().filter_map(|&car| self.cars[car].granted_turn()).collect();
        for &nth in &waiting {
            let car = &self.cars[nth];
            if car.may_turn {
                continue;
            }
            let exits = self.roads.lanes[car.lane].turns.iter().copied();
            let open: Vec<_> =
                exits.filter(|&turn| self.has_room(self.roads.turns[turn].into)).collect();
            let chosen = car
                .turn
                .filter(|turn| open.contains(turn))
                .or_else(|| open.choose(&mut self.rng).copied());
            if let Some(turn) = chosen {
                self.cars[nth].turn = chosen;
                self.cars[nth].may_turn =
                    !self.roads.turns[turn].crosses.iter().any(|other| taken.contains(other));
                taken.push(turn);
            }
        }
        self.waiting[junction] = waiting;
    }

    fn drive(&mut self, nth: usize) {
        let (car, style, dt) = (&self.cars[nth], &self.style, Self::STEP as f32);
        let (lane, queue) = (&self.roads.lanes[car.lane], &self.queues[car.lane]);
        let turn = car.granted_turn().map(|turn| &self.roads.turns[turn]);
        let ahead = queue.iter().take_while(|&&other| other != nth).last();
        let behind = |other: &usize| self.cars[*other].along - style.spacing.0;
        let stop = match turn {
            Some(turn) => self.queues[turn.into]
                .back()
                .map_or(f32::INFINITY, |last| lane.length + turn.length + behind(last)),
            None => ahead.map_or(lane.length, behind).min(lane.length),
        };
        let (gap, to_junction) = ((stop - car.along).max(0.0), (lane.length - car.along).max(0.0));
        let slows_to =
            |speed: f32, within: f32| (speed * speed + 2.0 * style.braking.0 * within).sqrt();
        let cornering =
            if turn.is_some_and(|turn| turn.is_straight) { car.cruise } else { style.cornering.0 };
        let limits = [car.cruise, slows_to(cornering, to_junction), slows_to(0.0, gap), gap / dt];
        let speed = limits.into_iter().fold(car.speed + style.acceleration.0 * dt, f32::min);
        let asks_from = speed * speed / (2.0 * style.braking.0) + style.spacing.0;
        let waiting = &mut self.waiting[lane.to];
        if ahead.is_none() && to_junction <= asks_from && !waiting.contains(&nth) {
            waiting.push(nth);
        }
        let car = &mut self.cars[nth];
        (car.speed, car.along) = (speed, car.along + speed * dt);
        if let Some(turn) = turn.filter(|turn| car.along >= lane.length + turn.length) {
            waiting.retain(|&other| other != nth);
            self.queues[car.lane].pop_front();
            self.queues[turn.into].push_back(nth);
            (car.lane, car.along) = (turn.into, car.along - lane.length - turn.length);
            (car.turn, car.may_turn) = (None, false);
        }
        self.cars[nth].poses = [self.cars[nth].poses[1], self.pose_of(&self.cars[nth])];
    }

    fn pose_of(&self, car: &Car) -> Pose {
        let lane = &self.roads.lanes[car.lane];
        let turn = car.granted_turn().map(|turn| &self.roads.turns[turn]);
        let at = |along: f32| match turn {
            Some(turn) if along > lane.length => turn.at(along - lane.length),
            _ => lane.start + lane.way() * along,
        };
        // It points along a chord, so that it swings smoothly round the pieces of a turn.
        let way = at(car.along + 1.0) - at(car.along - 1.0);
        Pose::new(at(car.along), Transform::default().looking_to(way, Vec3::Y).rotation)
    }
}

pub fn step_traffic(clock: Res<Clock>, mut traffic: Single<&mut Traffic>) {
    for _ in 0..MOST_STEPS_AT_ONCE {
        if traffic.is_behind(clock.level_time) {
            traffic.step();
        }
    }
}
