//! Makes a script's perfect tracking as imperfect as a real headset's. `docs/tracking.md` says
//! where the figures come from.

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files},
    frame::Frame,
    math::{Pose, Side, Sided},
    units::*,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde::Deserialize;

/// Each list holds evenly spaced quantiles, of which one is drawn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoiseModel {
    head: PartModel,
    hands: PartModel,
    late_frames: Events<Seconds>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartModel {
    jitter: (Metres, Degrees),
    blips: Events<Metres>,
    dropouts: Events<Seconds>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Events<T> {
    every: Seconds,
    sizes: Vec<T>,
}

impl<T: Unit> Events<T> {
    /// The size of one that happens in this frame.
    fn draw(&self, dt: f32, rng: &mut ChaCha8Rng) -> Option<f32> {
        let happens = rng.random::<f32>() * self.every.0 < dt;
        happens.then(|| self.sizes.choose(rng).map(|size| size.value())).flatten()
    }
}

/// Jitter, blips, dropouts and late frames, all from one seed.
pub struct TrackingNoise {
    model: NoiseModel,
    rng: ChaCha8Rng,
    head: PartNoise,
    hands: Sided<PartNoise>,
}

#[derive(Default)]
struct PartNoise {
    last: Option<Pose>,
    seconds_lost: f32,
}

impl TrackingNoise {
    pub fn new(files: &Files, seed: u64) -> Result<Self, DataError> {
        let (model, rng) =
            (files.ron("tuning/tracking_noise.ron")?, ChaCha8Rng::seed_from_u64(seed));
        Ok(Self { model, rng, head: default(), hands: default() })
    }

    pub fn disturb(&mut self, frame: &mut Frame) {
        let dt = frame.duration as f32;
        frame.duration += f64::from(self.model.late_frames.draw(dt, &mut self.rng).unwrap_or(0.0));
        self.head.disturb(&mut frame.controls.head, &self.model.head, dt, &mut self.rng);
        for side in Side::BOTH {
            let hand = &mut frame.controls.hands[side];
            hand.tracked &=
                self.hands[side].disturb(&mut hand.pose, &self.model.hands, dt, &mut self.rng);
        }
    }
}

impl PartNoise {
    /// Returns whether it is tracked. If not, the pose is the last that was.
    fn disturb(
        &mut self,
        pose: &mut Pose,
        model: &PartModel,
        dt: f32,
        rng: &mut ChaCha8Rng,
    ) -> bool {
        self.seconds_lost = model.dropouts.draw(dt, rng).unwrap_or(self.seconds_lost - dt);
        if self.seconds_lost > 0.0 {
            *pose = self.last.unwrap_or(*pose);
            return false;
        }
        let blip = model.blips.draw(dt, rng).unwrap_or(0.0);
        // The sum of three has a deviation of 1, and is near enough to normal.
        let mut normal = || {
            Vec3::from([(); 3].map(|()| (0..3).map(|_| rng.random_range(-1.0..1.0)).sum::<f32>()))
        };
        pose.pos += normal() * model.jitter.0.0 + normal().normalize_or_zero() * blip;
        pose.rot =
            (pose.rot * Quat::from_scaled_axis(normal() * model.jitter.1.radians())).normalize();
        self.last = Some(*pose);
        true
    }
}
