//! Opens a door for a guard who is walking at it, and shuts it behind. Guards have every key.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, NpcAvatar},
    guard::Guard,
    id::Id,
    math::{Pose, horizontal},
    mechanism::{DoorLeaf, Mechanism, MechanismPlacement, OpenDoors, SwingingDoors},
    physics::SolidBox,
    time::Clock,
};

use super::Ruling;
use crate::{
    follow::Control,
    kind::{Joint, MechanismKinds},
    rig::{Rig, SHOULDER},
    tuning::MechanismTuning,
};

pub fn open_for_guards(
    (clock, tuning, kinds): (Res<Clock>, Res<MechanismTuning>, Res<MechanismKinds>),
    (guards, players): (Query<(&Id, &Guard), With<NpcAvatar>>, Query<&Avatar>),
    mut doors: Query<(&Id, &MechanismPlacement, &Pose, &Mechanism, &Control, &mut Ruling)>,
    mut verdicts: MessageWriter<Verdict>,
    mut places: Local<BTreeMap<Id, Vec3>>,
) {
    if doors.is_empty() || clock.dt == 0.0 {
        return;
    }
    let (distance, seconds) = tuning.guards.opens_from;
    let mut ahead = |(&id, guard): (&Id, &Guard)| {
        let velocity =
            horizontal(guard.pos - places.insert(id, guard.pos).unwrap_or(guard.pos)) / clock.dt;
        (guard.pos, velocity.normalize_or_zero() * distance.0.max(velocity.length() * seconds.0))
    };
    let walkers: Vec<_> =
        guards.iter().sort::<&Id>().filter(|it| it.1.alert.is_active()).map(&mut ahead).collect();
    for (&mechanism, placement, &pose, state, control, mut ruling) in doors.iter_mut().sort::<&Id>()
    {
        let Some(rig) = kinds.rig(placement, pose).filter(|it| it.kind.is_doorway) else {
            continue;
        };
        let Some(leaf) = rig.solids(0.0).next() else {
            continue;
        };
        let mut drive = |goal| {
            _ = verdicts.write(Verdict::Driven { mechanism, position: state.position, goal })
        };
        let coming = walkers.iter().find(|&&(feet, ahead)| will_cross(leaf, feet, ahead));
        let goal = coming.and_then(|&(_, ahead)| {
            let away = rig.heading_of(leaf.pose.pos, 0.0).dot(ahead).signum();
            let guards = walkers.iter().map(|it| it.0);
            way_to_open(rig, [state.position, control.goal], away, guards, &players, &tuning)
        });
        if let Some(goal) = goal {
            drive(goal);
            (ruling.worker, ruling.guard_near_at) = (None, Some(clock.time));
        } else if let Some(then) = ruling.guard_near_at {
            let leaves = || rig.solids(ruling.followed).chain([leaf]);
            let is_near =
                |&(feet, _): &(Vec3, _)| leaves().any(|it| it.distance_to(feet) < distance.0);
            if coming.is_some() || walkers.iter().any(is_near) {
                ruling.guard_near_at = Some(clock.time);
            } else if clock.time - then > tuning.guards.shuts_after.0.into() {
                ruling.guard_near_at = None;
                drive(ruling.followed);
            }
        }
    }
}

/// None if it is already opening the best way. That is `away` from the guard, but one pulls a door that
/// a player stands behind, since nothing may push a player.
fn way_to_open(
    rig: Rig,
    [position, goal]: [f32; 2],
    away: f32,
    guards: impl Iterator<Item = Vec3> + Clone,
    players: &Query<&Avatar>,
    tuning: &MechanismTuning,
) -> Option<f32> {
    let is_blocked = |way| {
        position.abs() < tuning.on.1.0
            && players.iter().any(|it| rig.sweeps(position, way, it.feet))
    };
    if goal.abs() >= tuning.on.0.0 && !is_blocked(goal) {
        return None;
    }
    let hit = |way| guards.clone().filter(|&it| rig.sweeps(position, way, it)).count();
    let ways = [away, -away].into_iter().filter(|&it| rig.clamped(it) == it);
    ways.min_by_key(|&it| (is_blocked(it), hit(it), it != goal)).filter(|&it| it != goal)
}

/// For guards to walk round, and to stand clear of.
pub fn list_doors(
    (tuning, kinds): (Res<MechanismTuning>, Res<MechanismKinds>),
    mut doors: Query<(&Id, &MechanismPlacement, &Pose, &Mechanism, &Control, &mut Ruling)>,
    (mut open, mut swinging): (ResMut<OpenDoors>, ResMut<SwingingDoors>),
) {
    open.clear();
    swinging.clear();
    for (&door, placement, &pose, state, control, mut ruling) in &mut doors {
        let leaf = |position| {
            let rig = kinds.rig(placement, pose)?;
            let swings = rig.kind.is_doorway && matches!(rig.kind.joint, Joint::Hinge { .. });
            let leaf = rig.solids(position).next().filter(|_| swings)?;
            let hinge = rig.moving(0.0).pos.with_y(leaf.bounds().min.y);
            Some(DoorLeaf { door, hinge, edge: hinge + 2.0 * horizontal(leaf.pose.pos - hinge) })
        };
        if control.goal.abs() > tuning.guards.notices_beyond.0 {
            open.extend(leaf(control.goal));
        }
        // No guard waits for one that a player's body has stopped.
        let has_moved = std::mem::replace(&mut ruling.position, state.position) != state.position;
        if has_moved && control.is_by_motor && ruling.worker.is_none() {
            swinging.extend(leaf(state.position).zip(leaf(control.goal)).map(<[_; 2]>::from));
        }
    }
    open.sort_by_key(|it| it.door);
    swinging.sort_by_key(|it| it[0].door);
}

fn will_cross(leaf: SolidBox, feet: Vec3, ahead: Vec3) -> bool {
    let [from, to] = [feet, feet + ahead].map(|it| Pose::at(it).within(leaf.pose).pos);
    let crossing = from.lerp(to, from.z / (from.z - to.z));
    from.z * to.z < 0.0 && crossing.xy().abs().cmplt(leaf.half_size.xy() + SHOULDER).all()
}
