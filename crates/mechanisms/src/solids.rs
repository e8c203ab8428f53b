//! Gives each mechanism its solids, and moves those and whatever it carries.

use bevy::prelude::*;
use parapet_core::{
    id::Id,
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement},
    physics::{CargoMoved, SOLID, SolidBox, SupportLost, THIN, moving_box, static_box},
};

use crate::kind::MechanismKinds;

#[derive(Component, Default)]
pub struct Parts {
    solids: Vec<Entity>,
    /// The model's moving part, as the solids have it. None until they have been spawned.
    placed: Option<Pose>,
    is_moving: bool,
}

pub fn carry_riders(
    kinds: Res<MechanismKinds>,
    carriers: Query<(&MechanismPlacement, &Mechanism)>,
    mut riders: Query<(&MechanismPlacement, &mut Pose)>,
) {
    for (rider, mut pose) in &mut riders {
        if let Some(name) = &rider.rides
            && let Some((carrier, state)) = carriers.iter().find(|it| it.0.is_named(name))
            && let Some(rig) = kinds.rig(carrier, carrier.spot.into())
        {
            pose.set_if_neq(
                rig.moving(state.position) * Pose::from(rider.spot).within(rig.moving(0.0)),
            );
        }
    }
}

pub fn place_solids(
    mut commands: Commands,
    kinds: Res<MechanismKinds>,
    mut mechanisms: Query<(&Id, &MechanismPlacement, Ref<Pose>, Ref<Mechanism>, &mut Parts)>,
    mut solids: Query<(&mut SolidBox, &mut Transform)>,
    (mut cargo, mut lost): (MessageWriter<CargoMoved>, MessageWriter<SupportLost>),
) {
    let changed =
        mechanisms.iter_mut().filter(|it| it.2.is_changed() || it.3.is_changed() || it.4.is_moving);
    let mut changed: Vec<_> = changed.collect();
    changed.sort_by_key(|it| it.0);
    for (_, placement, pose, state, mut parts) in changed {
        let Some(rig) = kinds.rig(placement, *pose) else {
            continue;
        };
        let now = rig.moving(state.position);
        let Some(before) = parts.placed.replace(now) else {
            let layer = if rig.kind.is_thin { THIN } else { SOLID };
            for SolidBox { pose, half_size } in rig.kind.frame.iter().map(|it| it.within(*pose)) {
                commands.spawn(static_box(pose, 2.0 * half_size, SOLID));
            }
            let spawn =
                |it: SolidBox| commands.spawn(moving_box(it.pose, 2.0 * it.half_size, layer)).id();
            parts.solids = rig.solids(state.position).map(spawn).collect();
            continue;
        };
        let (is_moving, was_moving) =
            (now != before, std::mem::replace(&mut parts.is_moving, now != before));
        for (&entity, placed) in
            parts.solids.iter().zip(rig.solids(state.position)).filter(|_| is_moving)
        {
            if let Ok((mut solid, mut transform)) = solids.get_mut(entity) {
                lost.write_batch(rig.kind.cargo.is_none().then_some(SupportLost(*solid)));
                (solid.pose, *transform) = (placed.pose, placed.pose.into());
            }
        }
        if let Some(space) = rig.kind.cargo.filter(|_| is_moving || was_moving) {
            cargo.write(CargoMoved {
                space: space.within(before),
                travel: now.pos - before.pos,
                has_stopped: !is_moving,
            });
        }
    }
}
