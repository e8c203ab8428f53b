//! Shows the latest notice: on the window, or in a headset, hanging in the air ahead.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    avatar::Avatar,
    courier::{LocalPlayer, LocalSettings, Origin},
    level::Loading,
    math::Pose,
    notice::Notice,
};
use parapet_flat::MouseLook;
use parapet_graphics::{Draw, Text3d, ViewOptions, shown_if, unlit, wrapped};

use crate::text_box::{BACKGROUND, set_text_box, text_box};

const SECONDS_SHOWN: f32 = 7.0;
const FROM_HEAD: Vec3 = Vec3::new(0.0, 0.35, -1.6);
const LINE_HEIGHT: f32 = 0.06;

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownNotice>()
        .init_resource::<HeadsetStatus>()
        .add_systems(Startup, spawn_displays)
        .add_systems(
            PostUpdate,
            (keep_latest, show_on_window, show_in_headset).chain().in_set(Draw),
        );
}

/// Why there is no headset, or nothing. The window shows it for as long as the mouse is free.
#[derive(Resource, Default)]
pub struct HeadsetStatus(pub String);

#[derive(Resource, Default)]
struct ShownNotice {
    lines: Vec<String>,
    seconds_left: f32,
    /// In the play space, so that it comes along without being locked to the head.
    place: Pose,
}

#[derive(Component)]
struct NoticeDisplay;

/// Behind the words in the air, which would otherwise be lost among the windows of the city.
#[derive(Component)]
struct Backing;

fn spawn_displays(mut commands: Commands, server: Res<AssetServer>) {
    let dark = unlit(BACKGROUND.with_alpha(1.0));
    let backing = (
        Backing,
        Mesh3d(server.add(Rectangle::new(1.0, 1.0).into())),
        MeshMaterial3d(server.add(dark)),
        Transform::from_xyz(0.0, 0.0, -0.005),
        NotShadowCaster,
    );
    commands.spawn((NoticeDisplay, text3d(&[]), children![backing]));
    // In a small window it covers the list of keys.
    commands
        .spawn((NoticeDisplay, text_box(16.0, Node { top: px(16), right: px(16), ..default() })))
        .insert((BackgroundColor(BACKGROUND.with_alpha(1.0)), GlobalZIndex(1)));
}

fn text3d(lines: &[String]) -> Text3d {
    Text3d { text: lines.join("\n"), height: LINE_HEIGHT, colour: Color::WHITE }
}

/// `Text3d` centres each line, which would take the mark under a file's line from its place.
fn laid_out(text: &str) -> String {
    let width = if text.contains('\n') { Notice::WIDTH } else { 0 };
    let text = wrapped(text, Notice::WIDTH);
    text.lines().map(|line| format!("{line:width$}")).collect::<Vec<_>>().join("\n")
}

fn keep_latest(
    (time, loading): (Res<Time>, Res<Loading>),
    mut notices: MessageReader<Notice>,
    player: Single<(&Avatar, &Origin), With<LocalPlayer>>,
    mut shown: ResMut<ShownNotice>,
) {
    let (avatar, origin) = *player;
    shown.seconds_left -= if loading.is_on() { 0.0 } else { time.delta_secs() };
    if shown.seconds_left <= 0.0 || !notices.is_empty() {
        shown.lines.clear();
    }
    for Notice(text) in notices.read() {
        shown.lines.push(laid_out(text));
        let level_head = Pose::new(avatar.head.pos, Quat::from_rotation_y(avatar.head.yaw()));
        shown.place = (level_head * Pose::at(FROM_HEAD)).within(**origin);
        shown.seconds_left = SECONDS_SHOWN;
    }
}

fn show_on_window(
    (shown, status): (Res<ShownNotice>, Res<HeadsetStatus>),
    (view, look): (Res<ViewOptions>, Option<Res<MouseLook>>),
    display: Single<(&mut Text, &mut Visibility), With<NoticeDisplay>>,
) {
    let mut lines = if view.in_headset { Vec::new() } else { shown.lines.clone() };
    let status = wrapped(&status.0, Notice::WIDTH);
    if !status.is_empty() && look.is_some_and(|it| !it.has_mouse) {
        lines.insert(0, status);
    }
    set_text_box(display.into_inner(), lines.join("\n"));
}

fn show_in_headset(
    (shown, settings, view): (Res<ShownNotice>, LocalSettings, Res<ViewOptions>),
    origin: Single<&Origin, With<LocalPlayer>>,
    display: Single<(&mut Text3d, &mut Transform, &mut Visibility), With<NoticeDisplay>>,
    mut backing: Single<&mut Transform, (With<Backing>, Without<NoticeDisplay>)>,
) {
    let (mut words, mut transform, mut visibility) = display.into_inner();
    words.set_if_neq(text3d(&shown.lines));
    visibility.set_if_neq(shown_if(view.in_headset && !shown.lines.is_empty()));
    backing.scale = (words.size() + LINE_HEIGHT).extend(1.0);
    *transform =
        Transform::from(origin.0 * shown.place).with_scale(Vec3::splat(settings.text_size));
}
