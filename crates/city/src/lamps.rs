//! Finds each lamp's bulbs: the glowing blocks beside it, which go out with it and can be shot.

use bevy::prelude::*;
use parapet_core::{light::Lamp, math::Pose, physics::SolidBox, units::Metres};

use crate::scenery::{Scenery, Surface};

/// Metres from a lamp to a bulb of its own.
const FARTHEST_BULB: f32 = 1.0;

pub struct LampEntry {
    pub lamp: Lamp,
    /// The nearest, if it has any.
    pub bulb: Option<SolidBox>,
}

impl LampEntry {
    pub fn pose(&self) -> Pose {
        self.bulb.map_or(Pose::at(self.lamp.at), |bulb| bulb.pose)
    }
}

/// Any lamps that the city's own parts take over the limit are left out.
pub fn fit_bulbs(scenery: &mut Scenery) -> Vec<LampEntry> {
    let entry = |(&(range, at), index): (&(Metres, Vec3), u16)| LampEntry {
        lamp: Lamp { index, at, range: range.0 },
        bulb: None,
    };
    let mut lamps: Vec<_> = scenery.lamps.iter().take(Lamp::MOST).zip(0..).map(entry).collect();
    let blocks = scenery.blocks.iter_mut().chain(&mut scenery.trim);
    for (block, pose) in blocks.filter(|(block, _)| block.surface == Surface::Lamp) {
        let bulb = SolidBox { pose: *pose, half_size: block.size / 2.0 };
        let near = lamps.iter_mut().map(|it| (bulb.distance_to(it.lamp.at), it));
        let nearest = near.filter(|it| it.0 < FARTHEST_BULB).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((distance, entry)) = nearest {
            block.lamp = Some(entry.lamp.index);
            if entry.bulb.is_none_or(|other| other.distance_to(entry.lamp.at) > distance) {
                entry.bulb = Some(bulb);
            }
        }
    }
    lamps
}
