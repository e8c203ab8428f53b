//! Each player's wings and rope.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    avatar::Avatar,
    time::{Clock, ease_fraction},
};

use super::{couriers::PlayerSkin, stretch::stretched};
use crate::{
    assets::{model, shown_if},
    schedule::Draw,
    visual::VisualOf,
};

/// Seconds over which the wings spread and fold.
const SPREADING: f32 = 0.06;
const ROPE_PIECES: u8 = 12;
const ROPE_RADIUS: f32 = 0.008;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_gear, spread_wings, hang_ropes).chain().in_set(Draw));
}

/// 0 folded to 1 spread.
#[derive(Component)]
struct WingsModel(f32);

/// Counted from the hand.
#[derive(Component)]
struct RopePiece(u8);

fn spawn_gear(
    mut commands: Commands,
    server: Res<AssetServer>,
    players: Query<Entity, Added<Avatar>>,
) {
    for player in &players {
        commands.spawn((
            VisualOf(player),
            WingsModel(0.0),
            PlayerSkin,
            model(&server, "models/wings.glb", 0),
        ));
        let mesh = Mesh3d(server.add(Cylinder::new(ROPE_RADIUS, 1.0).mesh().resolution(6).into()));
        let material =
            MeshMaterial3d::<StandardMaterial>(server.add(Color::srgb(0.9, 0.18, 0.05).into()));
        for piece in 0..ROPE_PIECES {
            commands.spawn((
                VisualOf(player),
                RopePiece(piece),
                mesh.clone(),
                material.clone(),
                NotShadowCaster,
            ));
        }
    }
}

fn spread_wings(
    clock: Res<Clock>,
    players: Query<&Avatar>,
    mut drawn: Query<(&VisualOf, &mut WingsModel, &mut Transform, &mut Visibility)>,
) {
    const FOLDED: f32 = 0.05;
    for (player, mut wings, mut transform, mut visibility) in &mut drawn {
        let Ok(avatar) = players.get(**player) else {
            continue;
        };
        let attitude = avatar.moves.wings;
        wings.0 = wings.0.lerp(f32::from(attitude.is_some()), ease_fraction(clock.dt, SPREADING));
        visibility.set_if_neq(shown_if(wings.0 > FOLDED));
        if wings.0 <= FOLDED && attitude.is_none() {
            continue;
        }
        *transform = Transform {
            translation: avatar.head.pos,
            rotation: attitude.unwrap_or(transform.rotation),
            scale: Vec3::ONE.with_x(wings.0.max(FOLDED)),
        };
    }
}

fn hang_ropes(
    players: Query<&Avatar>,
    mut pieces: Query<(&VisualOf, &RopePiece, &mut Transform, &mut Visibility)>,
) {
    for (player, &RopePiece(piece), mut transform, mut visibility) in &mut pieces {
        let hooked =
            players.get(**player).ok().and_then(|avatar| Some((avatar, avatar.moves.rope?)));
        visibility.set_if_neq(shown_if(hooked.is_some()));
        let Some((avatar, rope)) = hooked else {
            continue;
        };
        // A parabola with this sag is longer than its chord by the slack.
        let hand = avatar.hands[rope.hand].pose.pos;
        let sag = (3.0 / 8.0 * hand.distance(rope.node) * rope.slack).abs().sqrt();
        let [from, to] = [piece, piece + 1].map(|end| {
            let along = f32::from(end) / f32::from(ROPE_PIECES);
            hand.lerp(rope.node, along) - Vec3::Y * sag * 4.0 * along * (1.0 - along)
        });
        // Thicker toward the node, so that it does not vanish between pixels.
        let thickness = 1.0 + f32::from(piece) / 4.0;
        *transform = stretched(from, to, thickness);
    }
}
