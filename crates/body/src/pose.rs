//! Gives every player and guard a skeleton.

use bevy::prelude::*;
use parapet_core::{Avatar, Clock, Marionette, Skeleton, Solids};

use crate::{Anatomy, BodySolver, tuning::BodyTuning};

pub fn solve_bodies(
    clock: Res<Clock>,
    anatomy: Res<Anatomy>,
    tuning: Res<BodyTuning>,
    solids: Solids,
    mut bodies: Query<(AnyOf<(&Avatar, &Marionette)>, &mut BodySolver, &mut Skeleton)>,
) {
    let reach = Vec3::Y * tuning.foot_reach.0;
    let floor = |near: Vec3| {
        let contact =
            solids.ray(near + reach, -2.0 * reach).filter(|contact| contact.distance > 0.0);
        contact.map(|contact| near.y + reach.y - contact.distance)
    };
    for ((player, marionette), mut solver, mut skeleton) in &mut bodies {
        let acted = marionette.filter(|figure| !figure.is_limp).map(|figure| &figure.avatar);
        if let Some(avatar) = player.or(acted) {
            *skeleton = solver.solve(avatar, &anatomy, clock.dt, floor);
        }
    }
}
