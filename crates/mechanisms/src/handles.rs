//! Offers handles to empty hands, and keeps a hand on the one that it holds.

use std::cell::LazyCell;

use bevy::prelude::*;
use parapet_core::{
    avatar::{FingerPose, Mode},
    grip::{Gaze, Graspable, Grips, Target},
    id::Id,
    input::Tracking,
    math::{Pose, Side},
    physics::Solids,
};

use crate::{follow::Control, kind::WorkedBy, rig::Mechanisms, tuning::MechanismTuning};

/// The tangent of the roll by which a hand may be palm up, and still be drawn palm down.
const OVERHAND: f32 = 0.4;
/// Of a handle whose leaf is looked at. Almost anything else that is in view wins.
const LEAF_RANK: f32 = 0.9;
/// Metres of rounding.
const ON_LEAF: f32 = 0.01;

pub fn offer_handles(
    (tuning, solids, mechanisms): (Res<MechanismTuning>, Solids, Mechanisms),
    mut couriers: Query<(&mut Grips, &Mode)>,
) {
    for (mut grips, _) in couriers.iter_mut().filter(|it| *it.1 != Mode::Down) {
        for seeker in &mut grips.seekers {
            let (from, gaze) = (seeker.pos(), seeker.gaze);
            let looked_at = LazyCell::new(|| point_looked_at(gaze?, &solids));
            for (id, _, rig, state) in
                mechanisms.iter().filter(|it| from.distance(it.2.base.pos) < tuning.farthest.0)
            {
                // A button or a reader is only touched, which a flat screen needs a prompt for.
                if rig.kind.worked_by != WorkedBy::Grip && seeker.gaze.is_none() {
                    continue;
                }
                let is_on_leaf =
                    |point| rig.solids(state.position).any(|it| it.distance_to(point) < ON_LEAF);
                let by_leaf = gaze.filter(|_| looked_at.is_some_and(is_on_leaf));
                for (nth, handle) in rig.handles(state.position).enumerate() {
                    // A door has a handle on each side.
                    let is_clear = || {
                        solids.is_in_sight(seeker.pos(), handle.pos, 0.0)
                            || rig.kind.solids.is_empty()
                    };
                    let by_leaf =
                        by_leaf.filter(|gaze| gaze.reaches(handle.pos)).map(|_| LEAF_RANK);
                    if let Some(rank) = seeker
                        .rank(handle.pos, tuning.reach.0, &solids)
                        .or(by_leaf)
                        .filter(|_| is_clear())
                    {
                        let (what, fingers) = (Graspable::Handle(id, nth), rig.kind.fingers);
                        let pose = on_handle(handle, fingers, seeker.side, seeker.hand.rot);
                        seeker.offer(Target { what, pose, fingers }, rank);
                    }
                }
            }
        }
    }
}

fn point_looked_at(gaze: Gaze, solids: &Solids) -> Option<Vec3> {
    let (from, way) = (gaze.eyes.pos, gaze.eyes.forward());
    solids.ray(from, way * (gaze.range + gaze.stoop)).map(|met| from + way * met.distance)
}

pub fn keep_hands_on(
    (tuning, mechanisms): (Res<MechanismTuning>, Mechanisms),
    mut controls: Query<(&Id, &mut Control)>,
    mut couriers: Query<(&mut Grips, &Tracking, &Mode)>,
) {
    let taken = controls.iter_mut().filter(|it| it.1.is_taken);
    let taken: Vec<_> =
        taken.filter_map(|(&id, mut it)| std::mem::take(&mut it.is_taken).then_some(id)).collect();
    for (mut grips, tracking, &mode) in &mut couriers {
        for side in Side::BOTH {
            let grip = &mut grips[side];
            let Some(target @ Target { what: Graspable::Handle(id, nth), fingers, .. }) = grip.held
            else {
                continue;
            };
            let handle =
                mechanisms.get(id).and_then(|(rig, state)| rig.handles(state.position).nth(nth));
            let is_sure = tracking.hands[side].is_settled() && !grip.is_parked;
            let is_off =
                |handle: &Pose| is_sure && handle.pos.distance(grip.controller) > tuning.slips_at.0;
            let handle =
                handle.filter(|it| !is_off(it) && !taken.contains(&id) && mode != Mode::Down);
            grip.held = handle
                .map(|it| Target { pose: on_handle(it, fingers, side, grip.hand.rot), ..target });
        }
    }
}

/// A bar is held at whatever roll the real hand has. Anything else is held as it was modelled.
fn on_handle(handle: Pose, fingers: FingerPose, side: Side, hand: Quat) -> Pose {
    let (bar, own) = (handle.rot * Vec3::Z, hand * Vec3::Z);
    // A hand that is square to the bar takes it overhand.
    let lean = own + hand * Pose::at(Vec3::X * OVERHAND).for_side(side).pos;
    match fingers {
        FingerPose::Pinch => handle,
        _ => Pose::new(
            handle.pos,
            (Quat::from_rotation_arc(own, bar * bar.dot(lean).signum()) * hand).normalize(),
        ),
    }
}
