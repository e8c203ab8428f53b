//! The waiting room: a dim grid on the real floor, a turning arc and a word. It is fixed in the
//! play space, so it holds still while the player is taken from one level to the next.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::{LocalPlayer, Origin},
    level::{LevelDownload, Loading},
    math::Pose,
};

use super::{LoadingScreen, ROOM};
use crate::{Draw, lettering::Lettering};

const CELLS: UVec2 = UVec2::splat(32);
/// In metres, as are those that follow.
const CELL: Vec2 = Vec2::splat(1.0);
const WORD_FROM_HEAD: Vec3 = Vec3::new(0.0, 0.0, -3.0);
const WORD_HEIGHT: f32 = 0.16;
const ARC_RADIUS: f32 = 0.42;
/// Radians from straight ahead at which the word is put there again.
const OUT_OF_VIEW: f32 = 1.2;
/// Radians a second.
const ARC_SPEED: f32 = 3.0;
/// Seconds in which it appears, so that a short wait is plain black.
const DAWN: (f32, f32) = (0.15, 0.6);
const GRID: Color = Color::srgb(0.16, 0.2, 0.26);
const RED: Color = Color::srgb(0.8, 0.12, 0.04);
const GREY: Color = Color::srgb(0.7, 0.72, 0.75);

#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Lines;

pub fn plugin(app: &mut App) {
    app.insert_gizmo_config(Lines, GizmoConfig { render_layers: ROOM, ..default() })
        .add_systems(Startup, spawn_word)
        .add_systems(PostUpdate, draw_room.run_if(|it: Res<Loading>| it.is_on()).in_set(Draw));
}

/// Its place in the play space.
#[derive(Component, Default)]
struct Word(Pose);

fn spawn_word(mut commands: Commands) {
    let word = Lettering { text: String::new(), height: WORD_HEIGHT, colour: Color::NONE };
    commands.spawn((Word::default(), word, ROOM));
}

fn draw_room(
    (screen, download): (Res<LoadingScreen>, Option<Res<LevelDownload>>),
    player: Single<(&Avatar, &Origin), With<LocalPlayer>>,
    word: Single<(&mut Word, &mut Lettering, &mut Transform)>,
    mut lines: Gizmos<Lines>,
) {
    let ((avatar, origin), (mut word, mut lettering, mut transform)) = (*player, word.into_inner());
    let light = f32::inverse_lerp(DAWN.0, DAWN.1, screen.seconds).clamp(0.0, 1.0);
    let aside = avatar.head.forward().angle_between(**origin * word.0.pos - avatar.head.pos);
    if light == 0.0 || aside > OUT_OF_VIEW {
        let ahead = Quat::from_rotation_y(avatar.head.yaw());
        word.0 = (Pose::new(avatar.head.pos, ahead) * Pose::at(WORD_FROM_HEAD)).within(**origin);
    }
    let dimmed = |colour| Color::BLACK.mix(&colour, light);
    let (place, flat) = (**origin * word.0, Quat::from_rotation_x(FRAC_PI_2));
    *transform = place.into();
    let text = download.map_or("Loading".into(), |it| format!("Loading\n{}%", it.percent));
    lettering.reborrow().map_unchanged(|it| &mut it.text).set_if_neq(text);
    lettering.reborrow().map_unchanged(|it| &mut it.colour).set_if_neq(dimmed(GREY));

    lines.grid(Isometry3d::new(origin.pos, origin.rot * flat), CELLS, CELL, dimmed(GRID));
    let turned = place.rot * flat * Quat::from_rotation_y(-ARC_SPEED * screen.seconds);
    lines.arc_3d(FRAC_PI_3, ARC_RADIUS, Isometry3d::new(place.pos, turned), dimmed(RED));
}
