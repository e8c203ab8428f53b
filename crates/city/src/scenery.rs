//! What parts, the city and a level's own blocks all come down to.

use bevy::prelude::*;
use parapet_core::{
    Pose,
    units::{Degrees, Metres, Spot, Xyz},
};
use serde::Deserialize;

pub const MOST_BLOCKS: usize = 50_000;

#[derive(Default)]
pub struct Scenery {
    pub blocks: Vec<(Block, Pose)>,
    pub nodes: Vec<Vec3>,
    pub lamps: Vec<(Lamp, Vec3)>,
    pub signs: Vec<(Sign, Pose)>,
}

impl Scenery {
    pub fn add_block(&mut self, pose: Pose, size: Vec3, surface: Surface) {
        self.blocks.push((Block { size, surface, is_distant: false }, pose));
    }

    pub fn is_full(&self) -> bool {
        [self.blocks.len(), self.nodes.len(), self.lamps.len(), self.signs.len()]
            .iter()
            .any(|&count| count > MOST_BLOCKS)
    }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Block {
    pub size: Vec3,
    pub surface: Surface,
    /// It is off the level's routes, and needs no fine detail.
    pub is_distant: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockEntry {
    pub at: Xyz,
    pub size: Size,
    #[serde(default)]
    yaw: Degrees,
    #[serde(default)]
    pitch: Degrees,
    #[serde(default)]
    pub surface: Surface,
    /// In a part only.
    #[serde(default)]
    pub every: Option<Metres>,
}

impl BlockEntry {
    pub fn pose(&self) -> Pose {
        let Self { at, yaw, pitch, .. } = *self;
        Spot { at, yaw, pitch, roll: default() }.into()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Xyz")]
pub struct Size(pub Vec3);

impl TryFrom<Xyz> for Size {
    type Error = &'static str;

    fn try_from(Xyz(size): Xyz) -> Result<Self, Self::Error> {
        (size.min_element() > 0.0)
            .then_some(Self(size))
            .ok_or("a size must be above zero on each axis")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Surface {
    #[default]
    White,
    /// Paving.
    Floor,
    /// Marks the way.
    Accent,
    Steel,
    Dark,
    Road,
    Green,
    Lamp,
    Neon,
    /// A tower's side, with windows.
    Facade,
    /// The same, with bands of them.
    Ribbon,
    /// The same, all glazed.
    Curtain,
    /// It breaks.
    Glass,
}

impl Surface {
    pub fn is_tower(self) -> bool {
        matches!(self, Self::Facade | Self::Ribbon | Self::Curtain)
    }
}

/// With how far it shines.
#[derive(Component, Clone, Copy, Debug)]
pub struct Lamp(pub Metres);

/// Lettering that is read from its +Z side.
#[derive(Component, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub text: String,
    /// Of one line.
    pub height: Metres,
    #[serde(default)]
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub enum Ink {
    #[default]
    Red,
    White,
    Cyan,
    Dark,
}
