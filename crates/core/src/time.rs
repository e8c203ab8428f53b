//! The one game clock.

use bevy::prelude::*;

#[derive(Resource, Debug, Default)]
pub struct Clock {
    /// Frames so far.
    pub frame: u64,
    /// Seconds at the end of the present step.
    pub time: f64,
    /// Seconds since the level began, which in co-op is on the server.
    pub level_time: f64,
    /// Seconds in the present step. Zero in a pause, and in a step that only applies commands.
    pub dt: f32,
    /// The same in the player's own time, which neither a pause nor a slower game changes.
    pub real_dt: f32,
    /// Real seconds in the whole frame, with any hitch that the steps leave out.
    pub frame_seconds: f32,
    /// The frame's steps from the present one on.
    pub steps_left: u32,
    /// The share of real time that the game leaves out.
    pub slowed_by: f32,
    /// In co-op, the server's time at the moment of its world that is drawn here.
    pub server_time_drawn: Option<f64>,
    pub(crate) since_tick: f64,
}

impl Clock {
    /// Seconds in one step of the world.
    pub const TICK: f64 = 1.0 / 60.0;

    pub fn is_paused(&self) -> bool {
        self.slowed_by >= 1.0
    }

    /// Whether a multiple of that many seconds falls in the present step.
    pub fn has_beat(&self, interval: f32) -> bool {
        self.has_offbeat(interval, 0.0)
    }

    /// The same, shifted by a share of the interval, so that many things can take turns.
    pub fn has_offbeat(&self, interval: f32, phase: f64) -> bool {
        let nth = |time: f64| (time / f64::from(interval.max(f32::EPSILON)) + phase).floor();
        nth(self.time) != nth(self.time - f64::from(self.dt))
    }

    /// How far the present lies between the world's last two steps, 0..1.
    pub fn tick_fraction(&self) -> f32 {
        (self.since_tick / Self::TICK) as f32
    }

    /// The authority's time for what the player sees now.
    pub fn time_drawn(&self) -> f64 {
        self.server_time_drawn.unwrap_or(self.time)
    }
}

/// The share of a gap that closes in `dt`, whatever the frame rate, when 63% of it closes in
/// `time_constant`.
pub fn ease_fraction(dt: f32, time_constant: f32) -> f32 {
    1.0 - (-dt / time_constant.max(f32::EPSILON)).exp()
}
