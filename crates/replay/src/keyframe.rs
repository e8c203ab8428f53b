//! One moment of a game, as it differs from the one before.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{
    avatar::Avatar,
    guard::Guard,
    id::{Id, PlayerId},
    item::{GunParts, ItemRecord},
    math::Pose,
    mechanism::Mechanism,
    security::Alarm,
    timing::FrameTimes,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyframe {
    /// Seconds of game time.
    pub time: f64,
    /// Present when a level has begun, which also takes away every thing of the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<(LevelSource, PlayerId)>,
    pub origin: Pose,
    pub velocity: Vec3,
    #[serde(default, skip_serializing_if = "Alarm::is_clear")]
    pub alarm: Alarm,
    /// None for one that has gone.
    pub things: BTreeMap<Id, Option<EntityState>>,
    /// The ends of the rays and sweeps with which the player felt their way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub probes: Vec<[Vec3; 2]>,
    /// Each noise's place and range.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub noises: Vec<(Vec3, f32)>,
    /// Where rounds struck.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub impacts: Vec<Vec3>,
    /// Of the frames that were drawn since the last.
    #[serde(default, skip_serializing_if = "FrameTimes::is_empty")]
    pub frames: FrameTimes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntityState {
    pub body: EntityKind,
    pub health: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntityKind {
    Player(Box<Avatar>),
    /// With its kind.
    Guard(Guard, Arc<str>),
    Item(ItemRecord, GunParts),
    Mechanism(Mechanism),
    /// A lamp, a beam or a panel, and whether it has power.
    Device(bool),
    /// A thing that is no more.
    Broken,
    /// A pane or a target, which the level places.
    Fixture,
}

impl Keyframe {
    /// Seconds between two.
    pub const INTERVAL: f64 = 0.05;
    /// Metres from the world's centre.
    const FARTHEST: f32 = 1e6;

    /// Moves on to `next`, and stays a difference from whatever this was one from.
    pub(crate) fn absorb(&mut self, next: &Self) {
        let mut things = std::mem::take(&mut self.things);
        if next.level.is_some() {
            things.clear();
        }
        things.extend(next.things.clone());
        things.retain(|_, state| state.is_some());
        *self = Self { things, level: next.level.clone().or(self.level.take()), ..next.clone() };
    }

    /// False if a file has something in it that no game could have.
    pub fn is_valid(&self) -> bool {
        let is_near = |point: Vec3| point.length() < Self::FARTHEST;
        let is_placed = |pose: Pose| pose.is_valid() && is_near(pose.pos);
        let is_valid = |state: &EntityState| match &state.body {
            EntityKind::Player(it) => it.is_valid(),
            EntityKind::Guard(it, _) => {
                [it.pos, it.gaze.extend(it.heading)].into_iter().chain(it.focus).all(is_near)
            }
            EntityKind::Item(it, _) => is_placed(it.pose),
            EntityKind::Mechanism(it) => it.position.abs() <= 1.0,
            EntityKind::Device(_) | EntityKind::Broken | EntityKind::Fixture => true,
        };
        self.time >= 0.0
            && self.alarm.is_valid()
            && is_placed(self.origin)
            && self.things.values().flatten().all(is_valid)
    }
}

impl EntityState {
    pub(crate) fn lerp(&self, next: &Self, share: f32) -> Self {
        let mut between = self.clone();
        match (&mut between.body, &next.body) {
            (EntityKind::Player(now), EntityKind::Player(next)) => {
                **now = next.lerp(**now, 1.0 - share)
            }
            (EntityKind::Guard(now, _), EntityKind::Guard(next, _)) => {
                *now = next.lerp(*now, 1.0 - share)
            }
            (EntityKind::Item(now, _), EntityKind::Item(next, _)) => {
                now.pose = now.pose.lerp(next.pose, share)
            }
            (EntityKind::Mechanism(now), EntityKind::Mechanism(next)) => {
                now.position = now.position.lerp(next.position, share)
            }
            _ => {}
        }
        between
    }
}
