//! Plays another machine's states a little late, so that there are always two to interpolate.

use std::collections::VecDeque;

use parapet_core::time::ease_fraction;

/// Seconds over which playback drifts back to its delay.
const CATCH_UP: f32 = 0.8;
/// Seconds of error at which it jumps there instead.
const MOST_DRIFT: f64 = 0.5;
/// The most seconds that a bad connection adds to the delay.
const MOST_EXTRA_DELAY: f64 = 0.12;
/// Seconds of extra delay gained in a second of having nothing to play, and lost in any other.
const EXTRA_DELAY_RATES: (f64, f64) = (0.6, 0.001);
const MOST_SAMPLES: usize = 64;

/// The moment being drawn, on the other machine's clock.
#[derive(Default)]
pub struct Playhead {
    time: f64,
    extra_delay: f64,
}

impl Playhead {
    /// It keeps about `delay` behind the newest sample, and never passes it.
    pub fn advance(&mut self, dt: f64, newest: f64, delay: f64) -> f64 {
        let error = newest - delay - self.extra_delay - (self.time + dt);
        let share = if error > MOST_DRIFT { 1.0 } else { ease_fraction(dt as f32, CATCH_UP) };
        let time = (self.time + dt + error * f64::from(share)).max(self.time);
        let change = if time > newest { EXTRA_DELAY_RATES.0 } else { -EXTRA_DELAY_RATES.1 };
        self.extra_delay = (self.extra_delay + change * dt).clamp(0.0, MOST_EXTRA_DELAY);
        self.time = time.min(newest);
        self.time
    }
}

/// Oldest first, each with its time.
pub struct InterpolationBuffer<T>(VecDeque<(f64, T)>);

impl<T> Default for InterpolationBuffer<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> InterpolationBuffer<T> {
    /// They may arrive in any order, or twice.
    pub fn insert(&mut self, time: f64, sample: T) {
        if let Err(place) = self.0.binary_search_by(|(then, _)| then.total_cmp(&time)) {
            self.0.insert(place, (time, sample));
        }
        if self.0.len() > MOST_SAMPLES {
            self.0.pop_front();
        }
    }

    pub fn newest(&self) -> Option<&(f64, T)> {
        self.0.back()
    }

    /// The samples on either side of `time`, and how far it is between them. Older ones are dropped.
    pub fn around(&mut self, time: f64) -> Option<(&T, &T, f32)> {
        while self.0.get(1).is_some_and(|(next, _)| *next <= time) {
            self.0.pop_front();
        }
        let from = self.0.front()?;
        let to = self.0.get(1).unwrap_or(from);
        let fraction = (time - from.0) / (to.0 - from.0).max(f64::EPSILON);
        Some((&from.1, &to.1, fraction.clamp(0.0, 1.0) as f32))
    }
}
