//! Marks what each hand would take now, and the node that they would hook.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    grip::{Graspable, Grips, Hold, Target},
    math::{Pose, Side},
};
use parapet_flat::VirtualHands;
use parapet_graphics::{Draw, ViewOptions};
use parapet_guns::{Belt, DormantThings, Hands, Thing};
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
    player: Single<(&Hands, &Grips, &Belt, &Avatar), With<LocalPlayer>>,
    (items, dormant): (Query<(&Pose, Option<&Thing>)>, DormantThings),
) {
    let (hands, grips, belt, avatar) = *player;
    let chosen = match virtual_hands.filter(|_| view.on_keyboard) {
        Some(it) => [(it.looked_at, it.target, None), default()],
        None => Side::BOTH.map(|side| {
            (hands.loose_item_in_reach(side), grips[side].reach, hands.belt_in_reach(side, belt))
        }),
    };
    let middle = |item| {
        let (&pose, thing) = items.get(item).ok()?;
        Some(
            pose * thing
                .or(dormant.get(item).map(|it| it.thing))
                .map_or(Vec3::ZERO, |it| it.centre),
        )
    };
    for (item, target, on_belt) in chosen {
        if let Some(Target { what: Graspable::Hold(Hold { point, axis, .. }), .. }) = target {
            gizmos.line(point - axis * RADIUS, point + axis * RADIUS, ORANGE);
        } else if let Some(pos) = item.and_then(middle).or(target.map(|it| it.pose.pos)).or(on_belt)
        {
            gizmos.circle(Isometry3d::new(pos, avatar.head.rot), RADIUS, ORANGE);
        }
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
