//! Gives every player and guard a skeleton.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, NpcAvatar, Skeleton},
    physics::Solids,
    time::Clock,
};

use crate::{
    solve::{Anatomy, BodySolver},
    tuning::BodyTuning,
};

/// Metres within which two points share one ray.
const SAME_PLACE: f32 = 0.005;

/// The latest points asked about, each with the floor's height and how often that has been used. A
/// planted heel or toe asks about the same one in every step.
#[derive(Component, Default)]
pub struct KnownFloor(VecDeque<(Vec3, f32, u8)>);

impl KnownFloor {
    const MOST: usize = 4;
    /// Before it is probed again, since glass may have broken.
    const MOST_USES: u8 = 12;

    fn near(&mut self, point: Vec3, probe: impl Fn(Vec3) -> Option<f32>) -> Option<f32> {
        let known = self.0.iter().position(|it| it.0.abs_diff_eq(point, SAME_PLACE));
        let fresh = known.and_then(|nth| self.0.remove(nth)).filter(|it| it.2 < Self::MOST_USES);
        let (point, height, uses) = fresh.or_else(|| Some((point, probe(point)?, 0)))?;
        self.0.truncate(Self::MOST - 1);
        self.0.push_front((point, height, uses + 1));
        Some(height)
    }
}

pub fn solve_bodies(
    clock: Res<Clock>,
    anatomy: Res<Anatomy>,
    tuning: Res<BodyTuning>,
    solids: Solids,
    mut bodies: Query<(
        AnyOf<(&Avatar, &NpcAvatar)>,
        &mut BodySolver,
        &mut KnownFloor,
        &mut Skeleton,
    )>,
) {
    let reach = Vec3::Y * tuning.foot_reach.0;
    let floor = |near: Vec3| {
        let contact =
            solids.ray(near + reach, -2.0 * reach).filter(|contact| contact.distance > 0.0);
        contact.map(|contact| near.y + reach.y - contact.distance)
    };
    for ((player, npc), mut solver, mut known, mut skeleton) in &mut bodies {
        let acted = npc.filter(|figure| !figure.is_limp).map(|figure| &figure.avatar);
        if let Some(avatar) = player.or(acted) {
            *skeleton = solver.solve(avatar, &anatomy, clock.dt, |point| known.near(point, floor));
        }
    }
}
