//! The state of a guard's radio call.

use bevy::prelude::*;

#[derive(Component, Default)]
pub struct Radio {
    /// Seconds for which it has been calling.
    pub calling_for: Option<f32>,
    /// Seconds until it may call again.
    pub quiet_for: f32,
    pub display: CallDisplay,
}

impl Radio {
    pub fn raise_alarm(&mut self) {
        if self.quiet_for <= 0.0 {
            self.calling_for.get_or_insert(0.0);
        }
    }

    /// Whether it is seen to be calling. Once its hands are needed it does not start again.
    pub fn show_call(&mut self, has_free_hand: bool) -> bool {
        self.display = match (self.display, has_free_hand && self.calling_for.is_some()) {
            (CallDisplay::Due | CallDisplay::Showing, true) => CallDisplay::Showing,
            (CallDisplay::Due, false) => CallDisplay::Due,
            _ => CallDisplay::Over,
        };
        self.display == CallDisplay::Showing
    }
}

/// Only a guard's first call shows, since that is the one worth stopping.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CallDisplay {
    #[default]
    Due,
    Showing,
    Over,
}
