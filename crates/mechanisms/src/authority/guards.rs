//! Opens a door for a guard who is walking at it, and shuts it behind. Guards have every key.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, NpcAvatar},
    guard::Guard,
    id::Id,
    math::{Pose, horizontal},
    mechanism::{DoorLeaf, Mechanism, MechanismPlacement, OpenDoors},
    physics::SolidBox,
    time::Clock,
};

use super::Ruling;
use crate::{
    follow::Control,
    kind::{Joint, MechanismKinds},
    rig::Rig,
    tuning::MechanismTuning,
};

/// Metres to either side of a leaf within which a guard would brush it.
const SHOULDER: f32 = 0.4;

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
            let is_near = |&(feet, _): &(Vec3, _)| leaf.distance_to(feet) < distance.0;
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
            && players.iter().any(|it| sweeps(rig, position, way, it.feet))
    };
    if goal.abs() >= tuning.on.0.0 && !is_blocked(goal) {
        return None;
    }
    let hit = |way| guards.clone().filter(|&it| sweeps(rig, position, way, it)).count();
    let ways = [away, -away].into_iter().filter(|&it| rig.clamped(it) == it);
    ways.min_by_key(|&it| (is_blocked(it), hit(it), it != goal)).filter(|&it| it != goal)
}

/// For guards to walk round.
pub fn list_open_doors(
    (tuning, kinds): (Res<MechanismTuning>, Res<MechanismKinds>),
    doors: Query<(&Id, &MechanismPlacement, &Pose, &Control)>,
    mut open: ResMut<OpenDoors>,
) {
    let ajar = doors.iter().filter(|it| it.3.goal.abs() > tuning.guards.notices_beyond.0);
    **open = Vec::from_iter(ajar.filter_map(|(&door, placement, &pose, control)| {
        let rig = kinds.rig(placement, pose)?;
        let swings = rig.kind.is_doorway && matches!(rig.kind.joint, Joint::Hinge { .. });
        let leaf = rig.solids(control.goal).next().filter(|_| swings)?;
        let hinge = rig.moving(0.0).pos.with_y(leaf.bounds().min.y);
        let edge = hinge + 2.0 * horizontal(leaf.pose.pos - hinge);
        Some(DoorLeaf { door, hinge, edge })
    }));
    open.sort_by_key(|it| it.door);
}

/// Whether a door would hit someone who stands there, on its way between two positions.
pub(super) fn sweeps(rig: Rig, from: f32, to: f32, feet: Vec3) -> bool {
    const STEPS: u8 = 8;
    let positions = (1..=STEPS).map(|nth| from.lerp(to, f32::from(nth) / f32::from(STEPS)));
    let gap =
        |position| rig.solids(position).map(|it| it.distance_to(feet)).fold(f32::MAX, f32::min);
    // It cannot hit one whom it is leaving.
    let near = gap(from).min(SHOULDER);
    positions.map(gap).any(|it| it < near)
}

fn will_cross(leaf: SolidBox, feet: Vec3, ahead: Vec3) -> bool {
    let [from, to] = [feet, feet + ahead].map(|it| Pose::at(it).within(leaf.pose).pos);
    let crossing = from.lerp(to, from.z / (from.z - to.z));
    from.z * to.z < 0.0 && crossing.xy().abs().cmplt(leaf.half_size.xy() + SHOULDER).all()
}
