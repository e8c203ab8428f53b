//! Works out how fast a hand has been moving, for throws.

use std::collections::VecDeque;

use parapet_core::{input::Track, time::Clock};

use super::item::Motion;
use crate::data::HandsTuning;

#[derive(Default)]
pub struct ThrowHistory {
    /// The hand's believed motion in recent frames, in the play space, oldest first. Each has the
    /// time at which it ends, and how long it lasts.
    motions: VecDeque<(f64, f32, Motion)>,
    latest_frame: u64,
}

impl ThrowHistory {
    /// `track` is None for a hand that cannot throw.
    pub fn record(&mut self, clock: &Clock, track: Option<&Track>, tuning: &HandsTuning) {
        let oldest = clock.time - f64::from(tuning.throw.memory.0 + tuning.throw.smoothing.0);
        self.motions.retain(|&(end, ..)| end > oldest);
        // A hand opens in a long frame's first step, so all of that frame counts at once.
        if clock.dt > 0.0
            && std::mem::replace(&mut self.latest_frame, clock.frame) != clock.frame
            && let Some(&Track { velocity: Some(linear), spin, .. }) = track
            && linear.length() < tuning.throw.fastest_hand.0
        {
            // In a slowed game a thing still leaves as fast as the hand is seen to move.
            let scale = clock.real_dt / clock.dt;
            let motion = Motion { linear: linear * scale, angular: spin * scale };
            let seconds = clock.dt * clock.steps_left as f32;
            self.motions.push_back((clock.time + f64::from(seconds - clock.dt), seconds, motion));
        }
    }

    /// The fastest recent motion, each a mean over the smoothing time.
    pub fn peak(&self, tuning: &HandsTuning) -> Motion {
        let mean_from = |first: usize| {
            let (mut sum, mut seconds) = (Motion::default(), 0.0);
            for &(_, dt, motion) in self.motions.range(first..) {
                sum.linear += motion.linear * dt;
                sum.angular += motion.angular * dt;
                seconds += dt;
                if seconds > tuning.throw.smoothing.0 {
                    let Motion { linear, angular } = sum;
                    return Some(Motion { linear: linear / seconds, angular: angular / seconds });
                }
            }
            None
        };
        let means = (0..self.motions.len()).filter_map(mean_from);
        means.max_by(|a, b| a.linear.length().total_cmp(&b.linear.length())).unwrap_or_default()
    }
}
