//! Moves what rests in a drawer or on a lift along with it. The authority does the same in its
//! ledger, and says where each item is once it has stopped.

use bevy::prelude::*;
use parapet_core::{item::Ownership, math::Pose, physics::CargoMoved};

use crate::state::resting::DormantThings;

pub fn wake_cargo(
    mut commands: Commands,
    mut moves: MessageReader<CargoMoved>,
    dormant: DormantThings,
) {
    for CargoMoved { space, .. } in moves.read() {
        let near = dormant.near(space.pose.pos, space.half_size.length());
        near.filter(|it| space.contains(it.pose.pos)).for_each(|it| it.wake(&mut commands));
    }
}

pub fn carry_cargo(
    mut moves: MessageReader<CargoMoved>,
    mut items: Query<(&Ownership, &mut Pose)>,
) {
    for CargoMoved { space, travel, .. } in moves.read() {
        for (_, mut pose) in
            items.iter_mut().filter(|it| *it.0 == Ownership::Resting && space.contains(it.1.pos))
        {
            pose.pos += *travel;
        }
    }
}
