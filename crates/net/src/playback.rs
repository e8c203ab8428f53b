//! Plays another machine's past, a little late, so that there is always something to blend to.

use std::collections::VecDeque;

use parapet_core::ease_fraction;

/// Seconds over which playback drifts back to its delay.
const CATCH_UP: f32 = 0.5;
/// Seconds of error at which it jumps there instead.
const MOST_DRIFT: f64 = 0.5;
const MOST_SAMPLES: usize = 64;

/// The moment being drawn, on the other machine's clock.
#[derive(Default)]
pub struct Playhead {
    pub time: f64,
}

impl Playhead {
    pub fn advance(&mut self, dt: f64, wanted: f64) -> f64 {
        self.time += dt;
        let error = wanted - self.time;
        let share = if error.abs() > MOST_DRIFT { 1.0 } else { ease_fraction(dt as f32, CATCH_UP) };
        self.time += error * f64::from(share);
        self.time
    }
}

/// Oldest first, each with its time.
pub struct Samples<T>(VecDeque<(f64, T)>);

impl<T> Default for Samples<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Samples<T> {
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
