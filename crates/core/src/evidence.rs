//! What an intruder leaves for a guard to find, and why a guard took notice.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{id::Id, schedule::UnloadLevel};

/// By the id of what was disturbed. Whichever crate owns that keeps its entry true.
#[derive(Resource, Default, Deref)]
pub struct Traces(BTreeMap<Id, Trace>);

impl Traces {
    pub fn set(&mut self, id: Id, trace: Option<Trace>) {
        match trace {
            Some(trace) => self.0.insert(id, trace),
            None => self.0.remove(&id),
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    pub reason: Reason,
    pub pos: Vec3,
    /// The mechanism that would put it right, and where that is. With none, it is damage.
    pub remedy: Option<(Id, Vec3)>,
}

/// A guard shuts that door, or puts that switch back.
#[derive(Message, Clone, Copy, Debug)]
pub struct ResetMechanism(pub Id);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    InLight,
    InTorchlight,
    /// In the dark, but near or for long.
    InDark,
    ThroughCloak,
    MuzzleFlash,
    Footsteps,
    Noise,
    Gunfire,
    /// Hit, nearly hit or touched.
    Attacked,
    Body,
    Death,
    NoAnswer,
    OpenDoor,
    DarkLamp,
    BrokenLamp,
    BrokenGlass,
    BrokenDevice,
    Beam,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Traces>()
        .add_message::<ResetMechanism>()
        .add_systems(UnloadLevel, |mut traces: ResMut<Traces>| traces.0.clear());
}
