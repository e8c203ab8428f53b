//! `drive --autopilot`: a routine writes the controls, and the script only watches.

use std::mem;

use bevy::prelude::*;
use parapet_autopilot::{Autopilot, AutopilotTuning, Next, Routine};
use parapet_core::{
    data::{DataError, Files, Tuning},
    input::Controls,
};
use parapet_game::Game;
use parapet_snapshot::Snapshot;
use serde_json::Value;

pub struct Autoplay {
    /// While it is off the routine waits, and the hands stay as they are.
    pub is_on: bool,
    autopilot: Autopilot,
    /// A snapshot takes the game's events, so each reader keeps them for the other.
    for_script: Vec<Value>,
    for_pilot: Vec<Value>,
}

impl Autoplay {
    pub fn new(routine: Routine, files: &Files, seed: u64) -> Result<Self, DataError> {
        let autopilot = routine.start(AutopilotTuning::load(files)?, seed);
        Ok(Self { is_on: true, autopilot, for_script: Vec::new(), for_pilot: Vec::new() })
    }

    /// Sets the next frame's controls.
    pub fn write(&mut self, controls: &mut Controls, game: &mut Game, frame_seconds: f64) {
        let look = || {
            let mut snapshot = game.snapshot();
            exchange(&mut snapshot, &mut self.for_pilot, &mut self.for_script);
            snapshot
        };
        match self.is_on.then(|| self.autopilot.next_controls(frame_seconds, look)) {
            Some(Next::Controls(next)) => *controls = next,
            Some(Next::Finished(_)) | None => controls.let_go_of_sticks(),
        }
    }

    /// Completes a snapshot for the script.
    pub fn share_events(&mut self, snapshot: &mut Snapshot) {
        exchange(snapshot, &mut self.for_script, &mut self.for_pilot);
        if !self.is_on {
            self.for_pilot.clear();
        }
    }
}

fn exchange(snapshot: &mut Snapshot, missed: &mut Vec<Value>, for_other: &mut Vec<Value>) {
    for_other.extend_from_slice(&snapshot.events);
    snapshot.events.splice(..0, mem::take(missed));
}
