//! The places that the present objective sends a player to.

use bevy::prelude::*;
use parapet_core::{
    item::{ItemKind, Ownership},
    math::Pose,
    mission::{Console, Goal, Mission, Progress},
};

#[derive(Component, Default, Deref)]
pub struct Waypoints(Vec<Vec3>);

pub fn find_waypoints(
    mission: Single<(&Mission, &Progress, &mut Waypoints)>,
    consoles: Query<&Console>,
    items: Query<(&ItemKind, &Ownership, &Pose)>,
) {
    let (mission, progress, mut waypoints) = mission.into_inner();
    let loose_core = || {
        items
            .iter()
            .find(|(kind, ownership, _)| **kind == ItemKind::Core && ownership.is_free())
            .map(|(.., pose)| pose.pos)
    };
    waypoints.0 = match mission.objective(progress).map(|it| &it.goal) {
        None => Vec::new(),
        Some(Goal::Reach { at, .. } | Goal::Leave { at, .. }) => vec![at.0],
        Some(Goal::Take(spot)) => vec![loose_core().unwrap_or(spot.at.0)],
        Some(Goal::Deliver { at, .. }) => vec![loose_core().unwrap_or(at.0)],
        Some(Goal::Work { .. }) => consoles
            .iter()
            .sort_by_key::<&Console, _>(|it| it.index)
            .filter(|it| it.needs_hand())
            .map(|it| it.pad)
            .collect(),
    };
}
