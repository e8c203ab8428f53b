//! The window's camera, and what it shares with the headset's eyes.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*, render::view::ColorGrading};
use parapet_core::{
    avatar::Avatar,
    courier::{LocalPlayer, LocalSettings},
    math::{Pose, Side},
    time::ease_fraction,
};
use parapet_flat::VirtualHands;
use parapet_locomotion::StepCycle;
use parapet_render::{Eye, Spectator, Upscaled};

use crate::{
    environment::SKY_RADIUS,
    options::ViewOptions,
    quality::Quality,
    schedule::{Draw, EnvironmentSystems, FollowHead},
};

/// Seconds over which the spectator view follows the head's turns.
const STEADYING: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_window_camera)
        .add_systems(PostUpdate, fit_cameras.in_set(EnvironmentSystems::Cameras))
        .add_systems(
            PostUpdate,
            (fit_window, choose_camera, follow_head).chain().in_set(FollowHead).in_set(Draw),
        );
}

#[derive(Component)]
pub struct WindowCamera;

fn spawn_window_camera(mut commands: Commands, window: Single<&Window>) {
    let lens = PerspectiveProjection { near: 0.02, far: 2.0 * SKY_RADIUS, ..default() };
    let camera = Camera { is_active: window.visible, ..default() };
    let spectator = (Spectator(Side::Right), Camera { is_active: false, ..default() });
    commands.spawn((
        (WindowCamera, Upscaled),
        children![spectator],
        camera,
        Camera3d::default(),
        Projection::from(lens),
        IsDefaultUiCamera,
    ));
}

/// The headset's eyes are made anew each time it starts.
fn fit_cameras(
    mut commands: Commands,
    (quality, settings): (Res<Quality>, LocalSettings),
    cameras: Query<(Entity, Ref<Camera3d>, Has<ScopeCamera>)>,
) {
    let samples = if quality.antialiasing { Msaa::Sample4 } else { Msaa::Off };
    let mut grading = ColorGrading::default();
    grading.global.exposure = settings.brightness.log2();
    for (camera, _, is_scope) in cameras
        .iter()
        .filter(|(_, camera, _)| camera.is_added() || quality.is_changed() || settings.is_changed())
    {
        commands.entity(camera).try_insert((
            samples,
            Tonemapping::KhronosPbrNeutral,
            // A scope's picture is brightened with the rest, by the eye that sees it.
            if is_scope { default() } else { grading.clone() },
        ));
    }
}

fn fit_window(
    (settings, view): (LocalSettings, Res<ViewOptions>),
    mut window: Single<&mut Window>,
    mut lenses: Query<&mut Projection, Or<(With<WindowCamera>, With<Spectator>)>>,
) {
    if !settings.is_changed() && !view.is_changed() {
        return;
    }
    view.fit_window(&settings, &mut window);
    for mut projection in &mut lenses {
        if let Projection::Perspective(lens) = &mut *projection {
            lens.fov = settings.field_of_view.to_radians();
        }
    }
}

/// The window draws the scene for itself only while no eye does.
fn choose_camera(
    (settings, view, window): (LocalSettings, Res<ViewOptions>, Single<&Window>),
    mut own: Single<&mut Camera, (With<WindowCamera>, Without<Eye>)>,
    spectator: Single<(&mut Camera, &mut Spectator), (Without<WindowCamera>, Without<Eye>)>,
    eyes: Query<&Camera, With<Eye>>,
) {
    let (mut camera, mut spectator) = spectator.into_inner();
    camera.is_active = window.visible && view.in_headset && eyes.iter().any(|eye| eye.is_active);
    own.is_active = window.visible && !camera.is_active;
    // It is the eye that looks along the sights.
    spectator.0 = settings.main_hand();
}

fn follow_head(
    time: Res<Time<Real>>,
    view: Res<ViewOptions>,
    player: Single<(&Avatar, &StepCycle), With<LocalPlayer>>,
    virtual_hands: Option<Res<VirtualHands>>,
    mut camera: Single<&mut Transform, With<WindowCamera>>,
) {
    let (avatar, cycle) = *player;
    // Swaying would take the eye off the sight.
    let is_aiming = virtual_hands.is_some_and(|virtual_hands| virtual_hands.is_aiming);
    let eye = avatar.head * if is_aiming { Pose::IDENTITY } else { cycle.camera };
    camera.translation = eye.pos;
    camera.rotation = if view.in_headset {
        let level = Transform::default().looking_to(avatar.head.forward(), Vec3::Y).rotation;
        camera.rotation.slerp(level, ease_fraction(time.delta_secs(), STEADYING))
    } else {
        eye.rot
    };
}

/// Draws the picture in a scope.
#[derive(Component)]
pub struct ScopeCamera;
