//! What hangs in the air to be used: grapple nodes, boost rings and wind.

use bevy::prelude::*;
use parapet_core::{Avatar, BoostRing, Clock, GrappleNode, LocalPlayer, Pose, Wind};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{PlacesItself, Shows};
use crate::{Draw, assets::model};

/// Metres within which a node has its model. Farther off it is too small to see.
const NODE_RANGE: f32 = 90.0;
/// For each metre of a wind's length, within these limits.
const STREAKS: (f32, f32, f32) = (2.0, 60.0, 800.0);
/// A streak is this share of its wind's length, within these metres.
const STREAK_LENGTH: (f32, f32, f32) = (0.05, 1.6, 5.0);
/// Metres beyond which a streak is too faint to be worth drawing.
const STREAK_RANGE: f32 = 160.0;
/// Metres a second, for each metre a second squared of the wind's strength.
const STREAK_SPEED: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_rings, show_near_nodes, draw_wind).in_set(Draw));
}

fn spawn_rings(
    mut commands: Commands,
    server: Res<AssetServer>,
    rings: Query<(Entity, &BoostRing, &Pose), Added<BoostRing>>,
) {
    for (entity, ring, &pose) in &rings {
        commands.spawn((
            (Shows(entity), PlacesItself),
            model(&server, "models/ring.glb", 0),
            Transform::from(pose).with_scale(Vec3::splat(ring.radius)),
        ));
    }
}

/// A city has thousands of nodes, so a few models are shared out among the near ones.
#[derive(Component)]
struct NodeModel;

fn show_near_nodes(
    mut commands: Commands,
    server: Res<AssetServer>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    nodes: Query<&Pose, With<GrappleNode>>,
    mut models: Query<(&mut Transform, &mut Visibility), With<NodeModel>>,
) {
    let mut near = nodes.iter().filter(|node| node.pos.distance(viewer.head.pos) < NODE_RANGE);
    for (mut transform, mut visibility) in &mut models {
        let node = near.next();
        visibility.set_if_neq(if node.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(&node) = node {
            transform.set_if_neq(node.into());
        }
    }
    for &node in near {
        commands.spawn((NodeModel, model(&server, "models/node.glb", 0), Transform::from(node)));
    }
}

fn draw_wind(
    mut gizmos: Gizmos,
    clock: Res<Clock>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    winds: Query<(&Wind, &Pose)>,
) {
    for (wind, &pose) in &winds {
        // The same seed in each frame keeps each streak in its own lane.
        let mut lanes = SmallRng::seed_from_u64(0);
        let travelled =
            clock.time * f64::from(wind.acceleration.length() * STREAK_SPEED / wind.size.z);
        let [count, length] = [STREAKS, STREAK_LENGTH]
            .map(|(rate, least, most)| (wind.size.z * rate).clamp(least, most));
        for _ in 0..count as u32 {
            let [x, y, start]: [f32; 3] = lanes.random();
            let along = (travelled + f64::from(start)).fract() as f32;
            let tip = pose * (Vec3::new(x - 0.5, y - 0.5, 0.5 - along) * wind.size);
            if tip.distance(viewer.head.pos) > STREAK_RANGE {
                continue;
            }
            let colour = Color::srgba(0.1, 0.55, 1.0, 4.0 * along * (1.0 - along));
            gizmos.line_gradient(
                tip,
                tip - pose.forward() * length,
                colour,
                colour.with_alpha(0.0),
            );
        }
    }
}
