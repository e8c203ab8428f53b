//! A courier's controls as gameplay reads them.

use bevy::prelude::*;

use super::{
    command::GameCommand,
    controls::{Action, Controls},
};

/// Each frame it starts as a copy of the courier's [`Controls`]. Tracking, toggles and the menu
/// then correct it.
#[derive(Component, Default, Deref, DerefMut)]
pub struct Input {
    #[deref]
    now: Controls,
    earlier: Controls,
    /// Those of this frame that are for this courier.
    pub commands: Vec<GameCommand>,
    /// In a menu or away, so that a hand which opens meanwhile lets nothing go.
    pub is_interrupted: bool,
}

impl Input {
    pub fn holds(&self, action: Action) -> bool {
        self.now.held.contains(&action)
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.holds(action) && !self.earlier.held.contains(&action)
    }

    /// As they were in the last step.
    pub fn earlier(&self) -> &Controls {
        &self.earlier
    }
}

pub fn copy_controls(mut couriers: Query<(&Controls, &mut Input)>) {
    for (controls, mut input) in &mut couriers {
        input.now.clone_from(controls);
    }
}

pub fn store_input(mut couriers: Query<&mut Input>) {
    for input in &mut couriers {
        let Input { now, earlier, .. } = input.into_inner();
        earlier.clone_from(now);
    }
}
