//! The way that the feet go along a link, as straight lines and parabolas.

use bevy::prelude::*;

/// Metres a second. Tuning with a speed of zero must not hang a guard in the air.
const SLOWEST: f32 = 0.2;
/// The straight pieces that stand for a parabola.
const CHORDS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Upright,
    /// Going over the top of something.
    Tucked,
    /// By its hands.
    Hanging,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Vec3,
    to: Vec3,
    seconds: f32,
    /// Zero for a straight line.
    gravity: f32,
    posture: Posture,
}

impl Leg {
    fn at(&self, time: f32) -> Vec3 {
        let bulge = self.gravity / 2.0 * time * (self.seconds - time);
        self.from.lerp(self.to, time / self.seconds) + Vec3::Y * bulge
    }
}

#[derive(Clone, Debug)]
pub struct Trajectory {
    legs: Vec<Leg>,
    pub end: Vec3,
}

impl Trajectory {
    pub fn starting_at(start: Vec3) -> Self {
        Self { legs: Vec::new(), end: start }
    }

    pub fn arc(mut self, to: Vec3, seconds: f32, gravity: f32, posture: Posture) -> Self {
        if seconds > 0.0 {
            self.legs.push(Leg { from: self.end, to, seconds, gravity, posture });
        }
        Self { end: to, ..self }
    }

    pub fn line(self, to: Vec3, speed: f32, posture: Posture) -> Self {
        let seconds = self.end.distance(to) / speed.max(SLOWEST);
        self.arc(to, seconds, 0.0, posture)
    }

    /// A leap whose top is at `to`.
    pub fn rise(self, to: Vec3, seconds: f32, posture: Posture) -> Self {
        let gravity = 2.0 * (to.y - self.end.y) / (seconds * seconds);
        self.arc(to, seconds, gravity, posture)
    }

    /// From level flight, or with a hop if that would take more than `speed` across.
    pub fn fall(self, to: Vec3, gravity: f32, speed: f32) -> Self {
        let falling = (2.0 * (self.end.y - to.y).max(0.0) / gravity).sqrt();
        let seconds = falling.max(self.seconds_across(to, speed));
        self.arc(to, seconds, gravity, Posture::Upright)
    }

    /// To cover the level distance from its end to a point.
    pub fn seconds_across(&self, to: Vec3, speed: f32) -> f32 {
        self.end.xz().distance(to.xz()) / speed.max(SLOWEST)
    }

    pub fn seconds(&self) -> f32 {
        self.legs.iter().map(|leg| leg.seconds).sum()
    }

    /// None once it is over.
    pub fn at(&self, mut time: f32) -> Option<(Vec3, Posture)> {
        for leg in &self.legs {
            if time < leg.seconds {
                return Some((leg.at(time), leg.posture));
            }
            time -= leg.seconds;
        }
        None
    }

    /// Downward.
    pub fn landing_speed(&self) -> f32 {
        let speed =
            |leg: &Leg| (leg.from.y - leg.to.y) / leg.seconds + leg.gravity * leg.seconds / 2.0;
        self.legs.last().map_or(0.0, speed).max(0.0)
    }

    pub fn chords(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.legs.iter().flat_map(|leg| {
            let count = if leg.gravity == 0.0 { 1 } else { CHORDS };
            let at = move |nth: u8| leg.at(leg.seconds * f32::from(nth) / f32::from(count));
            (0..count).map(move |nth| [at(nth), at(nth + 1)])
        })
    }
}
