//! The cable from a player's wrist, its plug, and the ring round the port that wants it.

use std::f32::consts::FRAC_PI_2;

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    avatar::{Avatar, Skeleton, Socket},
    id::Id,
    math::{Pose, Side},
    mission::Console,
};

use super::stretch::stretched;
use crate::{
    assets::{ModelNodes, model, shown_if, unlit},
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

const PIECES: u8 = 10;
const RADIUS: f32 = 0.003;
/// Metres for which it runs straight on from the plug, and by which it then hangs.
const STIFFNESS: f32 = 0.1;
const SAG: f32 = 0.16;
const RING: (f32, f32) = (0.04, 0.055);
const CYAN: Color = Color::srgb(0.1, 0.85, 1.0);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_parts, hang_cables, ring_ports).chain().in_set(Draw));
}

/// Counted from the plug.
#[derive(Component)]
struct CablePiece(u8);

#[derive(Component)]
struct Plug;

#[derive(Component)]
#[require(ManualTransform, NotShadowCaster)]
struct PortRing;

fn spawn_parts(
    mut commands: Commands,
    server: Res<AssetServer>,
    players: Query<Entity, (Added<Avatar>, With<Id>)>,
    consoles: Query<(Entity, &Console), Added<Console>>,
) {
    let lit = || MeshMaterial3d(server.add(unlit(CYAN)));
    for player in &players {
        commands.spawn((
            VisualOf(player),
            Plug,
            Visibility::Hidden,
            model(&server, "models/plug.glb", 0),
        ));
        let look =
            (Mesh3d(server.add(Cylinder::new(RADIUS, 1.0).mesh().resolution(6).into())), lit());
        for piece in 0..PIECES {
            commands.spawn((
                VisualOf(player),
                CablePiece(piece),
                look.clone(),
                Visibility::Hidden,
                NotShadowCaster,
            ));
        }
    }
    for (terminal, _) in consoles.iter().filter(|it| it.1.ports.is_some()) {
        commands.spawn((
            VisualOf(terminal),
            PortRing,
            Mesh3d(server.add(Torus::new(RING.0, RING.1).into())),
            lit(),
        ));
    }
}

fn hang_cables(
    players: Query<(&Avatar, &Skeleton)>,
    plugs: Query<(&VisualOf, &ModelNodes), With<Plug>>,
    mut parts: Query<(&VisualOf, AnyOf<(&CablePiece, &Plug)>, &mut Transform, &mut Visibility)>,
) {
    for (player, (piece, _), mut transform, mut visibility) in &mut parts {
        let drawn = players.get(**player).ok().and_then(|(avatar, body)| {
            let side = Side::BOTH
                .into_iter()
                .find(|&it| matches!(avatar.hands[it].holding, Some((_, Socket::Cable))))?;
            Some((avatar.hands[side].pose, body.arms[side.other()].end.pos))
        });
        visibility.set_if_neq(shown_if(drawn.is_some()));
        let Some((hand, wrist)) = drawn else {
            continue;
        };
        let Some(&CablePiece(nth)) = piece else {
            *transform = hand.into();
            continue;
        };
        let tail = plugs.iter().find(|it| **it.0 == **player).map(|it| it.1.rest("tail"));
        let tail = hand * Pose::from(&tail.unwrap_or_default());
        let (leaving, hanging) =
            (tail * (Vec3::Z * STIFFNESS), tail.pos.lerp(wrist, 0.6) - Vec3::Y * SAG);
        let curve = CubicSegment::new_bezier([tail.pos, leaving, hanging, wrist]);
        let [from, to] =
            [nth, nth + 1].map(|end| curve.position(f32::from(end) / f32::from(PIECES)));
        *transform = stretched(from, to, 1.0);
    }
}

fn ring_ports(
    consoles: Query<&Console>,
    mut rings: Query<(&VisualOf, &mut Transform, &mut Visibility), With<PortRing>>,
) {
    for (terminal, mut transform, mut visibility) in &mut rings {
        let port =
            consoles.get(**terminal).ok().filter(|it| it.needs_hand()).and_then(Console::port);
        visibility.set_if_neq(shown_if(port.is_some()));
        transform.set_if_neq(
            (port.unwrap_or_default() * Pose::turned(Quat::from_rotation_x(FRAC_PI_2))).into(),
        );
    }
}
