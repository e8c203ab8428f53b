//! Names for things that mean the same on every machine in a game, as an `Entity` does not.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// As a component, it is on each courier that this app simulates.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

impl PlayerId {
    pub const FIRST: Self = Self(1);
}

/// A counter above 16 bits that say who made the thing, so that anyone can name a new one
/// without asking. The level is maker 0, and a player is count 0 of their own making.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl Id {
    pub fn maker(self) -> PlayerId {
        PlayerId(self.0 as u16)
    }

    /// From 0 to 1, and far from those of the ids just before and after it.
    pub fn phase(self) -> f64 {
        ((self.0 >> u16::BITS) as f64 * std::f64::consts::SQRT_2).fract()
    }

    pub fn is_player(self) -> bool {
        self == self.maker().into()
    }

    /// Whether `player` could have allocated this for an item.
    pub fn is_allocated_by(self, player: PlayerId) -> bool {
        self.maker() == player && self != player.into()
    }
}

/// In a packet it is its count and its maker, which take two bytes where the number takes four.
impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => self.0.serialize(serializer),
            false => (self.0 >> u16::BITS, self.maker()).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return u64::deserialize(deserializer).map(Self);
        }
        let (count, maker) = <(u64, u16)>::deserialize(deserializer)?;
        Ok(Self(count << u16::BITS | u64::from(maker)))
    }
}

impl From<PlayerId> for Id {
    fn from(player: PlayerId) -> Self {
        Self(player.0.into())
    }
}

/// The source of one maker's ids. Each courier has their own.
#[derive(Component, Debug)]
pub struct IdAllocator(Id);

impl IdAllocator {
    pub fn for_level() -> Self {
        Self(Id(0))
    }

    /// For lamps, beams and panels. They are apart from the level's other ids, which recordings hold.
    pub fn for_devices() -> Self {
        Self(Id(1 << 36))
    }

    pub fn for_player(player: PlayerId) -> Self {
        Self(player.into())
    }

    /// From now on it will not allocate that id.
    pub fn skip(&mut self, taken: Id) {
        if taken.maker() == self.0.maker() {
            self.0 = self.0.max(taken);
        }
    }

    pub fn allocate(&mut self) -> Id {
        self.0.0 += 1 << u16::BITS;
        self.0
    }
}

/// Goes on from the level's ids, for what the authority makes in play.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct LevelIds(pub IdAllocator);
