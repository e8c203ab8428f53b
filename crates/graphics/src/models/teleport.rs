//! The arc of a teleport, as beads, and a ring where it would land. With nowhere to land it has
//! no ring, and the beads are few and red.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::courier::LocalPlayer;
use parapet_locomotion::Teleport;

use crate::{
    assets::{shown_if, unlit},
    schedule::Draw,
};

const BEADS: usize = 32;
/// In metres.
const BEAD: f32 = 0.02;
const RING: (f32, f32) = (0.3, 0.36);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_arc).add_systems(PostUpdate, draw_arc.in_set(Draw));
}

#[derive(Component, Clone, Copy)]
#[require(NotShadowCaster)]
enum Piece {
    Bead { nth: usize, is_clear: bool },
    Ring,
}

fn spawn_arc(mut commands: Commands, server: Res<AssetServer>) {
    let [clear, barred] = [Color::srgb(0.0, 0.5, 1.0), Color::srgb(1.0, 0.1, 0.05)]
        .map(|colour| MeshMaterial3d(server.add(unlit(colour))));
    let bead = Mesh3d(server.add(Sphere::new(BEAD).mesh().uv(8, 6)));
    for nth in 1..BEADS {
        commands.spawn((Piece::Bead { nth, is_clear: true }, bead.clone(), clear.clone()));
        if nth % 2 == 0 {
            commands.spawn((Piece::Bead { nth, is_clear: false }, bead.clone(), barred.clone()));
        }
    }
    commands.spawn((Piece::Ring, Mesh3d(server.add(Torus::new(RING.0, RING.1).into())), clear));
}

fn draw_arc(
    teleport: Single<&Teleport, With<LocalPlayer>>,
    mut pieces: Query<(&Piece, &mut Transform, &mut Visibility)>,
) {
    for (&piece, mut transform, mut visibility) in &mut pieces {
        let place = match piece {
            Piece::Bead { nth, is_clear } => {
                teleport.arc.get(nth).copied().filter(|_| is_clear == teleport.landing.is_some())
            }
            Piece::Ring => teleport.landing,
        };
        visibility.set_if_neq(shown_if(place.is_some()));
        transform.set_if_neq(Transform::from_translation(place.unwrap_or_default()));
    }
}
