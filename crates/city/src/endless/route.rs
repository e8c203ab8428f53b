//! An endless contract's chain of roofs, and what carries a player from each to the next.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::{generator::Generator, roof::Roof, text::xyz};
use crate::{
    district::{LOT, PITCH},
    random::TuningRng,
};

const STREET: f32 = PITCH - LOT;
/// With room for a start, a console, a core and a way out, and no more than has checkpoints.
const ROOFS: (u8, u8) = (7, 24);
/// Metres over a roof's edge.
const NODE_HEIGHT: f32 = 4.0;
/// Metres of a launch board that lie on its roof.
const RUN_UP: f32 = 4.0;
/// A wall to run along stands this far to the right of the middle line, and this far below the roofs.
const WALL: Vec2 = Vec2::new(1.5, 2.0);

#[derive(Clone, Copy)]
enum Crossing {
    Bridge,
    Jump,
    WallRun,
    Rope,
    Glide,
}

impl Generator {
    /// It goes ahead or to a side and never back, so it cannot meet itself.
    pub(super) fn generate_route(&mut self) -> Vec<Roof> {
        let [fewest, most] =
            <[u8; 2]>::from(self.tuning.roofs).map(|count| count.clamp(ROOFS.0, ROOFS.1));
        let count = self.rng.random_range(fewest..=most.max(fewest));
        let (mut roofs, mut roof) =
            (Vec::new(), Roof { lot: IVec2::ZERO, middle: Vec3::ZERO, onward: Vec3::NEG_Z });
        for nth in 1..=count {
            let facade = ["Facade", "Ribbon", "Curtain"][self.rng.random_range(0..3)];
            let size = Vec3::new(LOT, roof.middle.y - self.tuning.street.0, LOT);
            self.put(
                "tower",
                roof.middle,
                Vec3::NEG_Z,
                &format!(", size: {}, facade: {facade}", xyz(size)),
            );
            let rise = if nth < count { self.crossing(&roof) } else { 0.0 };
            let side = if roof.onward.x != 0.0 {
                roof.onward
            } else if self.rng.random() {
                Vec3::X
            } else {
                Vec3::NEG_X
            };
            let next = Roof {
                lot: roof.lot + roof.onward.xz().as_ivec2(),
                middle: roof.middle + roof.onward * PITCH + Vec3::Y * rise,
                onward: if self.rng.random() { side } else { Vec3::NEG_Z },
            };
            roofs.push(std::mem::replace(&mut roof, next));
        }
        roofs
    }

    /// Returns how much higher the next roof is.
    fn crossing(&mut self, from: &Roof) -> f32 {
        let (way, (lowest, highest)) = (from.onward, self.tuning.way);
        let (edge, middle) = (from.middle + way * LOT / 2.0, from.middle + way * PITCH / 2.0);
        let (rise, drop) = (
            self.rng.between(self.tuning.rise).round(),
            self.rng.between(self.tuning.drop).round(),
        );
        let mut crossings = vec![Crossing::Bridge, Crossing::Jump, Crossing::WallRun];
        crossings.extend((edge.y + rise <= highest.0).then_some(Crossing::Rope));
        crossings.extend((edge.y - drop >= lowest.0).then_some(Crossing::Glide));
        let sized = |x: f32, y: f32, z: f32| format!(", size: {}", xyz(Vec3::new(x, y, z)));
        let crossing = crossings.choose(&mut self.rng).copied().unwrap_or(Crossing::Bridge);
        // A launch board reaches out from each side, leaving the gap between.
        let boards = |generator: &mut Self, gap: f32| {
            for side in [-1.0, 1.0] {
                let reach = (STREET - gap) / 2.0;
                let at = middle + way * side * (STREET - reach + RUN_UP) / 2.0;
                generator.put("launch", at, way, &sized(3.0, 0.02, reach + RUN_UP));
            }
        };
        let height = match crossing {
            Crossing::Bridge => {
                self.put("footbridge", middle, way, &sized(2.4, 1.1, STREET));
                0.0
            }
            Crossing::Jump => {
                let gap = self.rng.between(self.tuning.jump);
                boards(self, gap);
                0.0
            }
            Crossing::WallRun => {
                boards(self, self.tuning.wall_run.0.min(STREET));
                let at = middle + way.cross(Vec3::Y) * WALL.x - Vec3::Y * WALL.y;
                self.put("run_wall", at, way, &sized(0.4, 4.0 * WALL.y, STREET));
                0.0
            }
            Crossing::Rope => rise,
            Crossing::Glide => -drop,
        };
        if height != 0.0 {
            self.put("launch", edge - way * RUN_UP / 2.0, way, "");
        }
        // A node over each edge, so that any gap can also be crossed by rope, and both ways.
        for at in [edge, edge + way * STREET + Vec3::Y * height] {
            let back = (at - middle).with_y(0.0).normalize_or_zero();
            self.lists.nodes.push(xyz(at + back + Vec3::Y * NODE_HEIGHT));
        }
        height
    }
}
