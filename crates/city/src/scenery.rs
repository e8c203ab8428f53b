//! What parts, the city and a level's own blocks all come down to.

use bevy::prelude::*;
use parapet_core::{
    item::ThingName,
    level::{Form, Outline},
    math::Pose,
    units::{Degrees, Metres, Spot, Xyz},
};
use serde::Deserialize;

pub const MOST_BLOCKS: usize = 50_000;
/// Any more is left out, the city's before the level's own.
pub const MOST_TRIM: usize = 100_000;

#[derive(Default)]
pub struct Scenery {
    pub blocks: Vec<(Block, Pose)>,
    pub trim: Vec<(Block, Pose)>,
    /// There was more than [`MOST_TRIM`].
    pub is_trim_cut: bool,
    pub nodes: Vec<Vec3>,
    /// Each with how far it shines.
    pub lamps: Vec<(Metres, Vec3)>,
    pub signs: Vec<(Sign, Pose)>,
    pub things: Vec<(ThingName, Pose)>,
}

impl Scenery {
    pub fn add_block(&mut self, pose: Pose, size: Vec3, surface: Surface) {
        self.blocks.push((Block::new(size, surface), pose));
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
    pub shape: Shape,
    /// It is off the level's routes, and needs no fine detail.
    pub is_distant: bool,
    /// For a bulb, the index of the lamp that it goes out with.
    pub lamp: Option<u16>,
}

impl Block {
    pub fn new(size: Vec3, surface: Surface) -> Self {
        Self { size, surface, shape: Shape::Box, is_distant: false, lamp: None }
    }

    /// None for what a hand cannot hold, and would not be kept from a hold by.
    pub fn outline(&self, pose: Pose) -> Option<Outline> {
        let half_size = self.size / 2.0;
        match self.shape {
            Shape::Box => Some(Outline { pose, half_size, form: Form::Box }),
            Shape::Pipe => Some(Outline { pose, half_size, form: Form::Round }),
            Shape::Drum => {
                let pose = pose * Pose::turned(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
                Some(Outline { pose, half_size: half_size.xzy(), form: Form::Round })
            }
            Shape::Clump | Shape::Unseen => None,
        }
    }
}

/// How a block is drawn and held. To everything else it is a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Shape {
    #[default]
    Box,
    /// Round about its Y.
    Drum,
    /// Round about its Z.
    Pipe,
    /// A faceted ball, for foliage.
    Clump,
    /// Trim stands in for it.
    Unseen,
}

/// All the blocks of a level that are drawn and not solid.
#[derive(Component)]
#[require(Pose)]
pub struct Trim(pub Vec<(Block, Pose)>);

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
    #[serde(default)]
    shape: Shape,
    /// In a part only.
    #[serde(default)]
    pub every: Option<Metres>,
    #[serde(default)]
    pub every_up: Option<Metres>,
}

impl BlockEntry {
    pub fn block(&self) -> Block {
        Block { shape: self.shape, ..Block::new(self.size.0, self.surface) }
    }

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

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::VariantArray,
)]
pub enum Surface {
    #[default]
    White,
    /// Paving.
    Floor,
    /// Marks the way.
    Accent,
    Steel,
    Dark,
    /// Ribbed sheet, and slats.
    Shutter,
    Louvre,
    Blue,
    Road,
    Green,
    Blossom,
    Lamp,
    Neon,
    Rose,
    /// Dark glass that does not break.
    Window,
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

/// Text that is read from its +Z side.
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
    Rose,
    Dark,
}
