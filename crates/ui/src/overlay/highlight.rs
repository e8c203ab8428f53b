//! Rings the loose item that the player would take now, and the node that they would hook.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    math::{Pose, Side},
};
use parapet_flat::VirtualHands;
use parapet_graphics::{Draw, ViewOptions};
use parapet_guns::Hands;
use parapet_locomotion::Grapple;
use parapet_menu::Panel;

const RADIUS: f32 = 0.07;
const ORANGE: Color = Color::srgb(1.0, 0.45, 0.05);

/// Drawn through whatever is in the way, unlike other lines.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct OnTop;

pub fn plugin(app: &mut App) {
    let config = GizmoConfig {
        depth_bias: -1.0,
        line: GizmoLineConfig { width: 3.0, ..default() },
        ..default()
    };
    app.insert_gizmo_config(OnTop, config).add_systems(
        PostUpdate,
        (ring_items, ring_node).run_if(|panel: Res<Panel>| !panel.is_open()).in_set(Draw),
    );
}

fn ring_items(
    mut gizmos: Gizmos<OnTop>,
    (virtual_hands, view): (Option<Res<VirtualHands>>, Res<ViewOptions>),
    player: Single<(&Hands, &Avatar), With<LocalPlayer>>,
    items: Query<&Pose>,
) {
    let (hands, avatar) = *player;
    let chosen = match virtual_hands.filter(|_| view.on_keyboard) {
        Some(virtual_hands) => [virtual_hands.looked_at, None],
        None => Side::BOTH.map(|side| hands.loose_item_in_reach(side)),
    };
    for item in items.iter_many(chosen.iter().flatten()) {
        gizmos.circle(Isometry3d::new(item.pos, avatar.head.rot), RADIUS, ORANGE);
    }
}

fn ring_node(mut gizmos: Gizmos<OnTop>, player: Single<(&Grapple, &Avatar), With<LocalPlayer>>) {
    /// Metres up close, and radians from far off.
    const SIZE: (f32, f32) = (0.45, 0.025);
    let (grapple, avatar) = *player;
    if let Some(node) = grapple.candidate.filter(|_| avatar.moves.rope.is_none()) {
        let facing = Transform::from_translation(node).looking_at(avatar.head.pos, Vec3::Y);
        let radius = SIZE.0.max(SIZE.1 * node.distance(avatar.head.pos));
        gizmos.circle(facing.to_isometry(), radius, ORANGE).resolution(4);
    }
}
