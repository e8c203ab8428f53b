//! A level's boxes, with sums of their own, so that the game's queries are checked by others.

use bevy::prelude::*;
use parapet_city::{Block, Surface};
use parapet_core::Pose;

use crate::harness::Player;

/// Each one's pose and half size. Glass is left out.
pub struct Walls(Vec<(Pose, Vec3)>);

impl Walls {
    pub fn of(player: &mut Player) -> Self {
        let world = player.game.world_mut();
        let mut blocks = world.query::<(&Pose, &Block)>();
        let opaque = blocks.iter(world).filter(|(_, block)| block.surface != Surface::Glass);
        Self(opaque.map(|(&pose, block)| (pose.inverse(), block.size / 2.0)).collect())
    }

    /// Only those that come this near the origin, since a whole city is slow to go through.
    pub fn within(mut self, metres: f32) -> Self {
        self.0.retain(|&(undo, half)| (undo.pos.abs() - half).max(Vec3::ZERO).length() < metres);
        self
    }

    /// Metres to the nearest, and zero inside one.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let gap = |&(undo, half): &(Pose, Vec3)| ((undo * point).abs() - half).max(Vec3::ZERO);
        self.0.iter().map(|wall| gap(wall).length()).fold(f32::INFINITY, f32::min)
    }

    /// Whether the line runs through over a centimetre of any.
    pub fn cut(&self, from: Vec3, to: Vec3) -> bool {
        self.0.iter().any(|&(undo, half)| {
            let (start, travel) = (undo * from, undo.rot * (to - from));
            let (a, b) = ((-half - start) / travel, (half - start) / travel);
            let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
            (leaves.min(1.0) - enters.max(0.0)) * travel.length() > 0.01
        })
    }
}
