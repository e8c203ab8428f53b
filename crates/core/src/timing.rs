//! How long the view took to draw its frames. Gameplay never reads it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The GPU, its driver and the size of the picture, in words. It is empty with no view.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hardware(pub String);

/// One frame of play, in seconds.
#[derive(Message, Clone, Copy, Debug)]
pub struct FrameTiming {
    /// What the display allows for a frame.
    pub period: f32,
    /// Until the next frame.
    pub interval: f32,
    pub is_late: bool,
    pub cpu: f32,
    /// Of a frame or two before. Some GPUs have no clock.
    pub gpu: Option<f32>,
    /// The shares of each that adaptive quality has left.
    pub resolution: f32,
    pub detail: f32,
}

/// A run of frames, as the meter shows them and a clip keeps them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrameTimes {
    pub cpu_ms: Vec<f32>,
    pub gpu_ms: Vec<f32>,
    pub late: u32,
    /// In the last frame.
    pub hz: f32,
    /// These two are the least in any frame.
    pub resolution: f32,
    pub detail: f32,
}

impl FrameTimes {
    pub fn is_empty(&self) -> bool {
        self.cpu_ms.is_empty()
    }

    pub fn push(&mut self, frame: &FrameTiming) {
        let short = |value: f32| (value * 100.0).round() / 100.0;
        self.append(&Self {
            cpu_ms: vec![short(frame.cpu * 1e3)],
            gpu_ms: frame.gpu.iter().map(|gpu| short(gpu * 1e3)).collect(),
            late: frame.is_late.into(),
            hz: short(frame.period.recip()),
            resolution: short(frame.resolution),
            detail: short(frame.detail),
        });
    }

    pub fn append(&mut self, later: &Self) {
        if self.is_empty() {
            self.clone_from(later);
        } else if !later.is_empty() {
            self.cpu_ms.extend(&later.cpu_ms);
            self.gpu_ms.extend(&later.gpu_ms);
            (self.late, self.hz) = (self.late.saturating_add(later.late), later.hz);
            self.resolution = self.resolution.min(later.resolution);
            self.detail = self.detail.min(later.detail);
        }
    }

    pub fn in_one_line(&self) -> String {
        self.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).join("; ")
    }

    /// All as wide as each other.
    pub fn lines(&self) -> [String; 5] {
        let row = |name: &str, times: &[f32]| match times.iter().copied().reduce(f32::max) {
            Some(most) => {
                let mean = times.iter().sum::<f32>() / times.len() as f32;
                format!("{name} {mean:4.1} ms, max {most:4.1}")
            }
            None => format!("{name} not measured"),
        };
        [
            row("CPU", &self.cpu_ms),
            row("GPU", &self.gpu_ms),
            format!("{} late of {}", self.late, self.cpu_ms.len()),
            format!("{:.0} Hz allows {:.1} ms", self.hz, 1e3 / self.hz),
            format!("res {:.0}% detail {:.0}%", 100.0 * self.resolution, 100.0 * self.detail),
        ]
        .map(|line| format!("{line:23}"))
    }
}
