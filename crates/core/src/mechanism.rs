//! A door, a lever or a lift, as a level places it and as other crates see it. `docs/mechanisms.md`
//! describes each field.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    id::Id,
    item::ThingName,
    math::Pose,
    security::Alarm,
    units::{Metres, Spot},
};

#[derive(Component, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[require(Pose, Mechanism)]
pub struct MechanismPlacement {
    /// A file in `mechanisms/`, without its extension.
    pub kind: Arc<str>,
    pub spot: Spot,
    #[serde(default)]
    pub name: Option<Arc<str>>,
    #[serde(default)]
    pub needs: Vec<Signal>,
    #[serde(default)]
    pub follows: Vec<Signal>,
    #[serde(default)]
    pub key: Option<ThingName>,
    #[serde(default)]
    pub travel: Option<Metres>,
    #[serde(default)]
    pub rides: Option<Arc<str>>,
}

impl MechanismPlacement {
    /// In one level.
    pub const MOST: usize = 256;

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub enum Signal {
    On(Arc<str>),
    Off(Arc<str>),
    /// That objective is done. They count from 1.
    Objective(usize),
    /// The alarm is sounding.
    Alarm,
    NoAlarm,
}

impl Signal {
    /// `is_on` says so of the mechanism with a name.
    pub fn holds(
        &self,
        is_on: impl Fn(&str) -> bool,
        objectives_done: usize,
        alarm: Alarm,
    ) -> bool {
        match self {
            Self::On(name) => is_on(name),
            Self::Off(name) => !is_on(name),
            Self::Objective(number) => objectives_done >= *number,
            Self::Alarm => alarm.is_sounding(),
            Self::NoAlarm => !alarm.is_sounding(),
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mechanism {
    /// 0 shut or off, to 1. A door that swings both ways goes to −1 too.
    pub position: f32,
    pub is_locked: bool,
    pub is_on: bool,
}

/// The hinged doors that stand open or are opening, as they will come to rest, in the order of their ids.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct OpenDoors(Vec<DoorLeaf>);

/// The hinged doors that a motor or a guard is moving: each as it is now, and as it will come to rest.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct SwingingDoors(Vec<[DoorLeaf; 2]>);

/// The foot of a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorLeaf {
    pub door: Id,
    pub hinge: Vec3,
    pub edge: Vec3,
}

/// How far a player has got with moving a mechanism.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorkPhase {
    /// It takes the mechanism from whoever had it.
    Begin,
    Move,
    End,
}
