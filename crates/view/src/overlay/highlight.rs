//! Rings the loose item that the player would take now.

use bevy::prelude::*;
use parapet_core::{Avatar, Pose, Side};
use parapet_flat::Puppet;
use parapet_guns::Hands;

use crate::Draw;

const RADIUS: f32 = 0.07;

pub fn plugin(app: &mut App) {
    let config = GizmoConfig {
        depth_bias: -1.0,
        line: GizmoLineConfig { width: 3.0, ..default() },
        ..default()
    };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, config)
        .add_systems(PostUpdate, ring_items.in_set(Draw));
}

fn ring_items(
    mut gizmos: Gizmos,
    puppet: Option<Res<Puppet>>,
    player: Single<(&Hands, &Avatar)>,
    items: Query<&Pose>,
) {
    let (hands, avatar) = *player;
    let chosen = match puppet {
        Some(puppet) => [puppet.looked_at, None],
        None => Side::BOTH.map(|side| hands.loose_item_in_reach(side)),
    };
    for item in items.iter_many(chosen.iter().flatten()) {
        gizmos.circle(
            Isometry3d::new(item.pos, avatar.head.rot),
            RADIUS,
            Color::srgb(1.0, 0.45, 0.05),
        );
    }
}
