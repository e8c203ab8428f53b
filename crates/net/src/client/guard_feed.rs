//! The states of the server's guards that a player has received.

use bevy::prelude::*;
use parapet_core::guard::Guard;

use super::interpolation::{InterpolationBuffer, Playhead};
use crate::guards::PackedGuard;

/// What a player has heard of the server's guards.
#[derive(Default)]
pub struct GuardFeed {
    /// In the order of their ids.
    pub(super) guards: Vec<InterpolationBuffer<Guard>>,
    pub(super) newest: Option<f64>,
    pub(super) playhead: Playhead,
}

impl GuardFeed {
    pub fn receive(&mut self, time: f64, batch: &[PackedGuard]) {
        self.newest = Some(self.newest.map_or(time, |newest| newest.max(time)));
        for packed in batch {
            if let Some(samples) = self.guards.get_mut(usize::from(packed.index))
                && let Some(guard) = packed.unpack(samples.newest().and_then(|(_, it)| it.focus))
            {
                samples.insert(time, guard);
            }
        }
    }
}
