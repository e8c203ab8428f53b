//! Gives every avatar a skeleton.

use bevy::prelude::*;
use parapet_core::{Avatar, Clock, Solids};

use crate::{Anatomy, BodySolver, Skeleton, tuning::BodyTuning};

pub fn solve_bodies(
    clock: Res<Clock>,
    anatomy: Res<Anatomy>,
    tuning: Res<BodyTuning>,
    solids: Solids,
    mut bodies: Query<(&Avatar, &mut BodySolver, &mut Skeleton)>,
) {
    let reach = Vec3::Y * tuning.foot_reach.0;
    let floor = |near: Vec3| {
        let contact =
            solids.ray(near + reach, -2.0 * reach).filter(|contact| contact.distance > 0.0);
        contact.map(|contact| near.y + reach.y - contact.distance)
    };
    for (avatar, mut solver, mut skeleton) in &mut bodies {
        *skeleton = solver.solve(avatar, &anatomy, clock.dt, floor);
    }
}
