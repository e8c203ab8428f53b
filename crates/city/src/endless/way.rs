//! An endless contract's chain of roofs, and what carries a player from each to the next.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::{Writer, text::xyz};
use crate::{
    district::{LOT, PITCH},
    style::Draws,
};

const STREET: f32 = PITCH - LOT;
/// With room for a start, a console, a core and a way out, and no more than has checkpoints.
const ROOFS: (u8, u8) = (7, 24);
/// Metres over a roof's edge.
const NODE_HEIGHT: f32 = 4.0;
/// Metres of a board that lie on its roof.
const RUN_UP: f32 = 4.0;
/// A wall to run along stands this far to the right of the middle line, and this far below the roofs.
const WALL: Vec2 = Vec2::new(1.5, 2.0);

pub struct Roof {
    pub lot: IVec2,
    pub middle: Vec3,
    /// Toward the next.
    pub onward: Vec3,
}

impl Roof {
    /// Clear of the cover, with the way ahead in view.
    pub fn arrival(&self) -> Vec3 {
        self.middle - self.onward * LOT / 3.0
    }

    /// In order, round a square.
    pub fn corners(&self, half: f32) -> [Vec3; 4] {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(x, z)| self.middle + Vec3::new(x, 0.0, z) * half)
    }
}

#[derive(Clone, Copy)]
enum Link {
    Bridge,
    Jump,
    WallRun,
    Rope,
    Glide,
}

impl Writer {
    /// It goes ahead or to a side and never back, so it cannot meet itself.
    pub(super) fn lay_way(&mut self) -> Vec<Roof> {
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
            let rise = if nth < count { self.link(&roof) } else { 0.0 };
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
    fn link(&mut self, from: &Roof) -> f32 {
        let (way, (lowest, highest)) = (from.onward, self.tuning.way);
        let (edge, middle) = (from.middle + way * LOT / 2.0, from.middle + way * PITCH / 2.0);
        let (rise, drop) = (
            self.rng.between(self.tuning.rise).round(),
            self.rng.between(self.tuning.drop).round(),
        );
        let mut links = vec![Link::Bridge, Link::Jump, Link::WallRun];
        links.extend((edge.y + rise <= highest.0).then_some(Link::Rope));
        links.extend((edge.y - drop >= lowest.0).then_some(Link::Glide));
        let sized = |x: f32, y: f32, z: f32| format!(", size: {}", xyz(Vec3::new(x, y, z)));
        let link = links.choose(&mut self.rng).copied().unwrap_or(Link::Bridge);
        // A board reaches out from each side, leaving the gap between.
        let boards = |writer: &mut Self, gap: f32| {
            for side in [-1.0, 1.0] {
                let reach = (STREET - gap) / 2.0;
                let at = middle + way * side * (STREET - reach + RUN_UP) / 2.0;
                writer.put("launch", at, way, &sized(3.0, 0.02, reach + RUN_UP));
            }
        };
        let height = match link {
            Link::Bridge => {
                self.put("footbridge", middle, way, &sized(2.4, 1.1, STREET));
                0.0
            }
            Link::Jump => {
                let gap = self.rng.between(self.tuning.jump);
                boards(self, gap);
                0.0
            }
            Link::WallRun => {
                boards(self, self.tuning.wall_run.0.min(STREET));
                let at = middle + way.cross(Vec3::Y) * WALL.x - Vec3::Y * WALL.y;
                self.put("run_wall", at, way, &sized(0.4, 4.0 * WALL.y, STREET));
                0.0
            }
            Link::Rope => rise,
            Link::Glide => -drop,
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
