//! Guns, magazines, rounds and things, as the authority and the players tell each other
//! of them.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
    sync::Arc,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    id::{Id, PlayerId},
    math::Pose,
};

/// A file in `guns/`, without its extension. It also names that gun's type of ammunition.
pub type GunName = Arc<str>;

/// A file in `things/`, without its extension, or [`CORE`].
pub type ThingName = Arc<str>;

/// The thing that a mission's cradle holds.
pub const CORE: &str = "core";

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredItemKind")]
pub enum ItemKind {
    Gun(GunName),
    Magazine(GunName),
    Round(GunName),
    Thing(ThingName),
}

/// Recordings of version 2 have the core as a kind of its own.
#[derive(Deserialize)]
enum StoredItemKind {
    Gun(GunName),
    Magazine(GunName),
    Round(GunName),
    Thing(ThingName),
    Core,
}

impl From<StoredItemKind> for ItemKind {
    fn from(stored: StoredItemKind) -> Self {
        match stored {
            StoredItemKind::Gun(name) => Self::Gun(name),
            StoredItemKind::Magazine(name) => Self::Magazine(name),
            StoredItemKind::Round(name) => Self::Round(name),
            StoredItemKind::Thing(name) => Self::Thing(name),
            StoredItemKind::Core => Self::Thing(CORE.into()),
        }
    }
}

impl ItemKind {
    pub fn gun_name(&self) -> Option<&GunName> {
        match self {
            Self::Gun(name) | Self::Magazine(name) | Self::Round(name) => Some(name),
            Self::Thing(_) => None,
        }
    }

    /// For what can go in the pouch, the gun that it fits.
    pub fn ammunition_for(&self) -> Option<&GunName> {
        self.gun_name().filter(|_| !self.is_gun())
    }

    pub fn thing_name(&self) -> Option<&str> {
        match self {
            Self::Thing(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_gun(&self) -> bool {
        matches!(self, Self::Gun(_))
    }
}

impl Display for ItemKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Gun(name) | Self::Thing(name) => write!(f, "{name}"),
            Self::Magazine(name) => write!(f, "{name}_magazine"),
            Self::Round(name) => write!(f, "{name}_round"),
        }
    }
}

/// Who decides where an item is.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ownership {
    /// Lying still, for anyone to take.
    Resting,
    /// Dropped or thrown. That player simulates it until it rests, and anyone may catch it.
    Loose(PlayerId),
    /// In a hand or a holster, or sliding in a magazine well.
    Carried(PlayerId),
    /// Latched in that gun.
    Seated(Id),
}

impl Ownership {
    pub fn owner(self) -> Option<PlayerId> {
        match self {
            Self::Loose(player) | Self::Carried(player) => Some(player),
            Self::Resting | Self::Seated(_) => None,
        }
    }

    pub fn is_free(self) -> bool {
        matches!(self, Self::Resting | Self::Loose(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemRecord {
    pub id: Id,
    pub kind: ItemKind,
    #[serde(rename = "custody")]
    pub ownership: Ownership,
    /// Where it last rested.
    pub pose: Pose,
    /// In a magazine, in a gun's chamber, or 1 for a round.
    pub rounds: u32,
}

/// The authority's entries for the things that have been disturbed.
#[derive(Resource, Default, Deref)]
pub struct ThingRecords(pub Vec<ItemRecord>);

impl ThingRecords {
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a ItemRecord> {
        self.iter().filter(move |it| it.kind.thing_name() == Some(name))
    }
}

/// What the authority hands out in play.
#[derive(Message, Clone, Debug)]
pub enum Loot {
    /// A fallen guard's gun, where that came to rest.
    Gun(GunName, Pose),
    /// A magazine's worth of each type, for the pouch of the player who reached it.
    Ammunition(PlayerId),
    /// A gun that has been torn from a guard, into that player's hand.
    Wrenched(GunName, Pose, PlayerId),
    Thing(ThingName, Pose),
    /// That guard takes back a gun which is still lying within so many metres of a place.
    Reclaim(Id, Vec3, f32),
}

/// How far each of a gun's moving parts is through its travel, 0..1.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GunParts {
    pub slide: f32,
    pub handle: f32,
    pub trigger: f32,
    pub selector: f32,
}

/// The rounds in a player's pouch, by type.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reserve(BTreeMap<GunName, u32>);

impl Reserve {
    pub fn of(&self, gun: &str) -> u32 {
        self.0.get(gun).copied().unwrap_or(0)
    }

    pub fn fitting(&self, kind: &ItemKind) -> u32 {
        kind.gun_name().map_or(0, |gun| self.of(gun))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&GunName, u32)> {
        self.0.iter().map(|(gun, &rounds)| (gun, rounds))
    }

    pub fn add(&mut self, gun: &GunName, rounds: u32) {
        let held = self.0.entry(gun.clone()).or_default();
        *held = held.saturating_add(rounds);
    }

    /// Takes up to `wanted` rounds, and returns how many that was.
    pub fn take(&mut self, gun: &GunName, wanted: u32) -> u32 {
        let held = self.0.entry(gun.clone()).or_default();
        let taken = wanted.min(*held);
        *held -= taken;
        taken
    }
}
