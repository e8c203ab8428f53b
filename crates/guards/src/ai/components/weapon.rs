//! The state of a guard's gun.

use bevy::prelude::*;

#[derive(Component, Default)]
pub struct WeaponState {
    pub action: WeaponAction,
    /// Seconds until the action ends.
    pub wait: f32,
    /// From this magazine.
    pub spent: u32,
    pub is_empty: bool,
    pub has_finished_burst: bool,
}

impl WeaponState {
    pub fn is_busy(&self) -> bool {
        matches!(self.action, WeaponAction::Aim | WeaponAction::Fire(_))
    }

    pub fn interrupt(&mut self) {
        (self.action, self.wait) = (WeaponAction::Pause, 0.0);
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn take_finished_burst(&mut self) -> bool {
        std::mem::take(&mut self.has_finished_burst)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum WeaponAction {
    #[default]
    Pause,
    Aim,
    /// With this many rounds to go.
    Fire(u32),
    Reload,
}
