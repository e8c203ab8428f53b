//! Finds the posts and patrol points that their guards cannot get to.

use bevy::prelude::*;
use parapet_core::{
    guard::GuardPlacement,
    id::Id,
    physics::{Solids, ball},
};

use super::{air, map::NavArea};
use crate::{
    ai::navigation::{finish_navmeshes, start_all_navmeshes},
    data::{GuardKind, GuardTuning},
};

/// Each with what is wrong. The level must have settled.
pub fn survey(world: &mut World) -> Result<Vec<(Vec3, &'static str)>> {
    world.run_system_cached(start_all_navmeshes)?;
    world.run_system_cached(finish_navmeshes)?;
    Ok(world.run_system_cached(faults)?)
}

fn faults(
    tuning: Res<GuardTuning>,
    solids: Solids,
    guards: Query<(&Id, &GuardPlacement, &GuardKind, Option<&NavArea>)>,
) -> Vec<(Vec3, &'static str)> {
    let mut faults = Vec::new();
    for (_, placement, kind, nav_area) in guards.iter().sort::<&Id>() {
        let (post, route) = (placement.post.pos, &placement.route);
        if let Some(radius) = kind.hull_radius() {
            let stops: Vec<_> = [post].into_iter().chain(route.iter().copied()).collect();
            for (&from, &to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
                if solids.overlaps(&ball(radius), to) {
                    let cause = match kind.is_mounted() {
                        true => "a camera has no room at this point",
                        false => "a drone has no room at this point",
                    };
                    faults.push((to, cause));
                } else if air::path(&solids, from, to, radius, &tuning.movement.drone_detours)
                    .is_none()
                {
                    faults.push((to, "a drone cannot fly to this patrol point"));
                }
            }
        } else if let Some(ground) = nav_area.and_then(|it| it.island(it.home?)) {
            let beyond =
                route.iter().filter(|&&point| ground.within(point, tuning.mesh.reach()).is_none());
            faults
                .extend(beyond.map(|&point| (point, "its guard cannot walk to this patrol point")));
        } else if kind.leaves_post
            || solids
                .ray(post + Vec3::Y * tuning.mesh.step.0, Vec3::NEG_Y)
                .is_none_or(|floor| floor.distance == 0.0)
        {
            faults.push((post, "a guard has no floor to stand on at this post"));
        }
    }
    faults
}
