//! What hangs in the air to be used: grapple nodes and boost rings.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    level::{BoostRing, GrappleNode},
    math::Pose,
};

use crate::{
    assets::{model, shown_if},
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

/// Metres within which a node has its model. Farther off it is too small to see.
const NODE_RANGE: f32 = 90.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_rings, show_near_nodes).in_set(Draw));
}

fn spawn_rings(
    mut commands: Commands,
    server: Res<AssetServer>,
    rings: Query<(Entity, &BoostRing, &Pose), Added<BoostRing>>,
) {
    for (entity, ring, &pose) in &rings {
        commands.spawn((
            (VisualOf(entity), ManualTransform),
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
        visibility.set_if_neq(shown_if(node.is_some()));
        if let Some(&node) = node {
            transform.set_if_neq(node.into());
        }
    }
    for &node in near {
        commands.spawn((NodeModel, model(&server, "models/node.glb", 0), Transform::from(node)));
    }
}
