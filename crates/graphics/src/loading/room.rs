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

use super::screen::LoadingScreen;
use crate::{layers::LOADING_LAYER, schedule::Draw, text3d::Text3d};

const CELLS: UVec2 = UVec2::splat(32);
/// In metres, as are those that follow.
const CELL: Vec2 = Vec2::splat(1.0);
const TEXT_FROM_HEAD: Vec3 = Vec3::new(0.0, 0.0, -3.0);
const TEXT_HEIGHT: f32 = 0.16;
const ARC_RADIUS: f32 = 0.42;
/// Radians from straight ahead at which the word is put there again.
const OUT_OF_VIEW: f32 = 1.2;
/// Radians a second.
const ARC_SPEED: f32 = 3.0;
/// Seconds in which it appears, so that a short wait is plain black.
const FADE_IN: (f32, f32) = (0.15, 0.6);
const GRID: Color = Color::srgb(0.16, 0.2, 0.26);
const RED: Color = Color::srgb(0.8, 0.12, 0.04);
const GREY: Color = Color::srgb(0.7, 0.72, 0.75);

#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct LoadingGizmos;

pub fn plugin(app: &mut App) {
    app.insert_gizmo_config(
        LoadingGizmos,
        GizmoConfig { render_layers: LOADING_LAYER, ..default() },
    )
    .add_systems(Startup, spawn_text)
    .add_systems(PostUpdate, draw_room.run_if(|it: Res<Loading>| it.is_on()).in_set(Draw));
}

/// Its place in the play space.
#[derive(Component, Default)]
struct LoadingText(Pose);

fn spawn_text(mut commands: Commands) {
    let anchor = Text3d { text: String::new(), height: TEXT_HEIGHT, colour: Color::NONE };
    commands.spawn((LoadingText::default(), anchor, LOADING_LAYER));
}

fn draw_room(
    (screen, download): (Res<LoadingScreen>, Option<Res<LevelDownload>>),
    player: Single<(&Avatar, &Origin), With<LocalPlayer>>,
    anchor: Single<(&mut LoadingText, &mut Text3d, &mut Transform)>,
    mut lines: Gizmos<LoadingGizmos>,
) {
    let ((avatar, origin), (mut anchor, mut text3d, mut transform)) =
        (*player, anchor.into_inner());
    let light = f32::inverse_lerp(FADE_IN.0, FADE_IN.1, screen.seconds).clamp(0.0, 1.0);
    let aside = avatar.head.forward().angle_between(**origin * anchor.0.pos - avatar.head.pos);
    if light == 0.0 || aside > OUT_OF_VIEW {
        let ahead = Quat::from_rotation_y(avatar.head.yaw());
        anchor.0 = (Pose::new(avatar.head.pos, ahead) * Pose::at(TEXT_FROM_HEAD)).within(**origin);
    }
    let dimmed = |colour| Color::BLACK.mix(&colour, light);
    let (place, flat) = (**origin * anchor.0, Quat::from_rotation_x(FRAC_PI_2));
    *transform = place.into();
    let text = download.map_or("Loading".into(), |it| format!("Loading\n{}%", it.percent));
    text3d.reborrow().map_unchanged(|it| &mut it.text).set_if_neq(text);
    text3d.reborrow().map_unchanged(|it| &mut it.colour).set_if_neq(dimmed(GREY));

    lines.grid(Isometry3d::new(origin.pos, origin.rot * flat), CELLS, CELL, dimmed(GRID));
    let turned = place.rot * flat * Quat::from_rotation_y(-ARC_SPEED * screen.seconds);
    lines.arc_3d(FRAC_PI_3, ARC_RADIUS, Isometry3d::new(place.pos, turned), dimmed(RED));
}
