//! Describes what hands are on or could take, and the mechanisms that they work.

use bevy::prelude::*;
use parapet_core::{
    grip::Grips,
    id::Id,
    math::{Pose, Side},
    mechanism::Mechanism,
};
use parapet_guns::{Belt, Hands};
use parapet_mechanisms::Mechanisms;

use crate::format::{GripState, MechanismState, ReachState};

pub fn grip(
    side: Side,
    grips: &Grips,
    hands: &Hands,
    belt: &Belt,
    things: &Query<(&Id, &Pose)>,
) -> GripState {
    let target = grips[side].reach.map(|it| ReachState {
        kind: it.what.name(),
        id: it.what.holding().map(|it| it.0),
        pos: it.pose.pos,
    });
    let item = hands.loose_item_in_reach(side).and_then(|it| things.get(it).ok());
    let item = item.map(|(&id, pose)| ReachState { kind: "item", id: Some(id), pos: pose.pos });
    let on_belt =
        hands.belt_in_reach(side, belt).map(|pos| ReachState { kind: "belt", id: None, pos });
    GripState { on: grips[side].what().map(|it| it.name()), reach: target.or(item).or(on_belt) }
}

pub fn mechanisms(mechanisms: &Mechanisms) -> Vec<MechanismState> {
    let each =
        mechanisms.iter().map(|(id, placement, rig, Mechanism { position, is_locked, is_on })| {
            MechanismState {
                id,
                kind: placement.kind.to_string(),
                name: placement.name.as_deref().map(String::from),
                pose: rig.base,
                position,
                locked: is_locked,
                on: is_on,
                handles: rig.handles(position).map(|it| it.pos).collect(),
            }
        });
    each.collect()
}
