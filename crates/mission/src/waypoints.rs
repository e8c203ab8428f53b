//! The places that the present objective sends a player to.

use std::sync::Arc;

use bevy::prelude::*;
use parapet_core::{
    item::{CORE, ItemKind, Ownership},
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement},
    mission::{Console, Goal, Mission, Progress},
};

#[derive(Component, Default, Deref)]
pub struct Waypoints(Vec<Vec3>);

pub fn find_waypoints(
    mission: Single<(&Mission, &Progress, &mut Waypoints)>,
    consoles: Query<&Console>,
    mechanisms: Query<(&MechanismPlacement, &Mechanism, &Pose)>,
    items: Query<(&ItemKind, &Ownership, &Pose)>,
) {
    let (mission, progress, mut waypoints) = mission.into_inner();
    let loose_core = || {
        items
            .iter()
            .find(|(kind, ownership, _)| kind.thing_name() == Some(CORE) && ownership.is_free())
            .map(|(.., pose)| pose.pos)
    };
    waypoints.0 = match mission.objective(progress).map(|it| &it.goal) {
        None => Vec::new(),
        Some(Goal::Reach { at, .. } | Goal::Leave { at, .. }) => vec![at.0],
        Some(Goal::Take(spot)) => vec![loose_core().unwrap_or(spot.at.0)],
        Some(Goal::Deliver { at, .. }) => vec![loose_core().unwrap_or(at.0)],
        Some(Goal::Operate(names)) => {
            let find =
                |name: &Arc<str>| mechanisms.iter().find(|it| it.0.is_named(name) && !it.1.is_on);
            names.iter().filter_map(find).map(|it| it.2.pos).collect()
        }
        Some(Goal::Work { .. } | Goal::Patch { .. }) => consoles
            .iter()
            .sort_by_key::<&Console, _>(|it| it.index)
            .filter(|it| it.needs_hand())
            .map(|it| it.pad)
            .collect(),
    };
}
