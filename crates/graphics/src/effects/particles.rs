//! Specks that fly, fall and fade.

use bevy::prelude::*;
use parapet_core::{time::ease_fraction, units::Seconds};

use super::{
    random::scatter,
    strokes::Strokes,
    tuning::{Brush, Spray, TracerTuning},
};
use crate::delta::GameDelta;

const MOST: usize = 2000;

#[derive(Resource, Default)]
pub struct Particles(Vec<Particle>);

struct Particle {
    at: Vec3,
    velocity: Vec3,
    age: f32,
    lasts: f32,
    brush: Brush,
    path: Trajectory,
}

enum Trajectory {
    Thrown {
        growth: f32,
        weight: f32,
        slowing: Option<Seconds>,
        smear: f32,
    },
    /// It keeps its brightness to the end.
    Round {
        length: f32,
        to: Vec3,
    },
    Hanging {
        to: Vec3,
    },
}

impl Particles {
    pub fn spray(&mut self, sprays: &[Spray], at: Vec3, way: Vec3) {
        for spray in sprays.iter().flat_map(|it| std::iter::repeat_n(it, it.count.into())) {
            let Spray { brush, growth, weight, slowing, smear, .. } = *spray;
            let velocity =
                (way * rand::random_range(0.3..1.0) + scatter() * spray.spread.0) * spray.speed.0;
            let lasts = spray.lasts.0 * rand::random_range(0.6..1.0);
            let path =
                Trajectory::Thrown { growth: growth.0, weight: weight.0, slowing, smear: smear.0 };
            self.add(Particle { at, velocity, age: 0.0, lasts, brush, path });
        }
    }

    pub fn trace(&mut self, tracer: &TracerTuning, from: Vec3, to: Vec3) {
        let (speed, length) = (tracer.speed.0.max(1.0), tracer.length.0);
        self.hang(from, to, tracer.wake);
        self.add(Particle {
            at: from,
            velocity: (to - from).normalize_or_zero() * speed,
            age: 0.0,
            lasts: (from.distance(to) + length) / speed,
            brush: tracer.brush,
            path: Trajectory::Round { length, to },
        });
    }

    /// A line that fades where it is.
    pub fn hang(&mut self, at: Vec3, to: Vec3, (brush, Seconds(lasts)): (Brush, Seconds)) {
        self.add(Particle {
            at,
            velocity: Vec3::ZERO,
            age: 0.0,
            lasts,
            brush,
            path: Trajectory::Hanging { to },
        });
    }

    fn add(&mut self, particle: Particle) {
        if self.0.len() < MOST {
            self.0.push(particle);
        }
    }
}

pub fn update_particles(
    dt: Res<GameDelta>,
    mut particles: ResMut<Particles>,
    mut strokes: ResMut<Strokes>,
) {
    particles.0.retain(|it| it.age < it.lasts);
    for it in &mut particles.0 {
        // A new one is drawn at least once, however long the frame.
        let step = if it.age == 0.0 { dt.min(it.lasts / 3.0) } else { **dt };
        it.age += step;
        let spent = (it.age / it.lasts).min(1.0);
        match it.path {
            Trajectory::Thrown { growth, weight, slowing, smear } => {
                it.at += it.velocity * step;
                it.velocity *= 1.0 - slowing.map_or(0.0, |time| ease_fraction(step, time.0));
                it.velocity.y -= weight * step;
                let brush = it.brush.scaled(1.0 + growth * spent.sqrt()).faded(1.0 - spent * spent);
                match smear > 0.0 {
                    true => strokes.streak(it.at, it.at - it.velocity * smear.min(it.age), brush),
                    false => strokes.dot(it.at, brush),
                }
            }
            Trajectory::Round { length, to } => {
                let flown = it.velocity.length() * it.age;
                let [head, tail] =
                    [flown, flown - length].map(|far| it.at.move_towards(to, far.max(0.0)));
                if head != tail {
                    strokes.streak(head, tail, it.brush);
                }
            }
            Trajectory::Hanging { to } => strokes.line(it.at, to, it.brush.faded(1.0 - spent)),
        }
    }
}
