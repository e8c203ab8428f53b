//! Builds the navigation meshes that guards need, and gives each its own island.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};
use parapet_core::{level::Pane, notice::Notice, physics::SolidBox};

use super::components::{state::PatrolRoute, steering::Steering};
use crate::{
    data::{GuardKind, GuardTuning},
    nav::{
        island::{NavArea, NavIsland},
        mesh,
    },
};

/// Maps the ground round each guard that has none, and round every guard when a solid is added.
/// A whole city would take too long, and nobody walks on most of it.
pub fn build_navmeshes(
    mut commands: Commands,
    tuning: Res<GuardTuning>,
    solids: Query<&SolidBox>,
    added: Query<(), (Added<SolidBox>, Without<Pane>)>,
    guards: Query<(Entity, &GuardKind, &PatrolRoute, &Steering, Has<NavArea>)>,
    mut notices: MessageWriter<Notice>,
) {
    let has_grown = !added.is_empty();
    let unmapped = guards.iter().filter(|(_, kind, _, steering, is_mapped)| {
        !kind.is_flyer() && !steering.is_falling() && (!is_mapped || has_grown)
    });
    let mut areas: Vec<(Aabb3d, Vec<(Entity, Vec3)>)> = Vec::new();
    for (guard, _, patrol, ..) in unmapped {
        let around = |point: &Vec3| Aabb3d::new(*point, tuning.mesh.roam.0.abs());
        let own =
            patrol.route.iter().map(around).fold(around(&patrol.post.pos), |a, b| a.merge(&b));
        let can_share = |area: &Aabb3d| {
            area.intersects(&own)
                && area.merge(&own).half_size().max_element() * 2.0 < tuning.mesh.widest.0
        };
        match areas.iter_mut().find(|(area, _)| can_share(area)) {
            Some((area, posts)) => {
                *area = area.merge(&own);
                posts.push((guard, patrol.post.pos));
            }
            None => areas.push((own, vec![(guard, patrol.post.pos)])),
        }
    }
    for (area, posts) in areas {
        let place = |solid: &&SolidBox| solid.pose.pos.to_array().map(f32::to_bits);
        let islands =
            mesh::build(area, solids.iter().sort_by_key::<&SolidBox, _>(place), &tuning.mesh)
                .and_then(|mesh| NavIsland::islands(&mesh, &tuning.mesh))
                .unwrap_or_else(|error| {
                    notices.write(Notice(format!("Some guards cannot find their way: {error}.")));
                    Vec::new()
                });
        for (guard, post) in posts {
            let reach = tuning.mesh.reach();
            let near =
                islands.iter().filter_map(|it| Some((it, it.within(post, reach)?.distance(post))));
            let own = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(ground, _)| ground.clone());
            commands.entity(guard).insert(NavArea(own));
        }
    }
}
