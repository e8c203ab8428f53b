//! Time and memory.

use std::{
    fmt, fs, process,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub const HZ: u32 = 90;
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / HZ as u64);

/// Microseconds for each frame.
#[derive(Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Times(pub Vec<f64>);

impl Times {
    pub fn time(&mut self, frame: impl FnOnce()) {
        let start = Instant::now();
        frame();
        self.push(start.elapsed().as_secs_f64() * 1e6);
    }

    pub fn mean(&self) -> f64 {
        self.iter().sum::<f64>() / self.len() as f64
    }

    pub fn longest(&self) -> f64 {
        self.iter().copied().fold(0.0, f64::max)
    }

    pub fn p99(&self) -> f64 {
        self.percentile(99.0)
    }

    pub fn percentile(&self, percent: f64) -> f64 {
        let (mut times, nth) = (self.0.clone(), self.len() as f64 * percent / 100.0);
        *times.select_nth_unstable_by(nth as usize, f64::total_cmp).1
    }
}

pub fn median(figures: impl Iterator<Item = f64>) -> f64 {
    Times(figures.collect()).percentile(50.0)
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "mean {:6.0} µs, 99th percentile {:6.0} µs", self.mean(), self.p99())
    }
}

pub fn own_megabytes() -> Result<f64> {
    megabytes(process::id(), "RssAnon")
}

/// A field of a process's status, which needs Linux.
pub fn megabytes(process: u32, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let mut words = status.split_whitespace().skip_while(|word| !word.starts_with(field));
    Ok(words.nth(1).ok_or("no such field")?.parse::<f64>()? * 1024.0 / 1e6)
}
