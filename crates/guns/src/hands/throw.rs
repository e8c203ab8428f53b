//! Works out how fast a hand has been moving, for throws.

use std::collections::VecDeque;

use parapet_core::Pose;

use crate::{HandsTuning, Motion};

/// Recent poses in the play space, oldest first, each with its time.
#[derive(Default)]
pub struct Swing(VecDeque<(f64, Pose)>);

impl Swing {
    pub fn record(&mut self, time: f64, pose: Pose, tuning: &HandsTuning) {
        let throw = &tuning.throw;
        if self.0.back().is_some_and(|&(then, earlier)| {
            pose.pos.distance(earlier.pos) > throw.fastest_hand.0 * (time - then) as f32
        }) {
            self.forget();
        }
        let oldest = time - f64::from(throw.memory.0 + throw.smoothing.0);
        self.0.retain(|(then, _)| (oldest..time).contains(then));
        self.0.push_back((time, pose));
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// The fastest recent motion, in the play space.
    pub fn peak(&self, tuning: &HandsTuning) -> Motion {
        let smoothing = f64::from(tuning.throw.smoothing.0);
        let spans = self.0.iter().filter_map(|&(start, from)| {
            let &(end, to) = self.0.iter().find(|(end, _)| *end > start + smoothing)?;
            let turn = to.rot * from.rot.inverse();
            let shorter_way = if turn.w < 0.0 { -turn } else { turn };
            Some(Motion {
                linear: (to.pos - from.pos) / (end - start) as f32,
                angular: shorter_way.to_scaled_axis() / (end - start) as f32,
            })
        });
        spans.max_by(|a, b| a.linear.length().total_cmp(&b.linear.length())).unwrap_or_default()
    }
}
