//! The free camera.

use std::f32::consts::FRAC_PI_2;

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use parapet_core::courier::LocalSettings;
use parapet_graphics::WindowCamera;

use super::keys::ReplayViewer;

/// Metres a second, without Shift and with it.
const SPEEDS: [f32; 2] = [5.0, 30.0];
/// Where it starts, from the player's eyes.
const OVER_SHOULDER: Vec3 = Vec3::new(1.0, 0.6, 3.0);

pub fn fly(
    (options, time, settings): (Res<ReplayViewer>, Res<Time<Real>>, LocalSettings),
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    motion: Res<AccumulatedMouseMotion>,
    mut camera: Single<&mut Transform, With<WindowCamera>>,
    mut flown: Local<Option<Transform>>,
) {
    if !options.is_flying {
        *flown = None;
        return;
    }
    let flown = flown.get_or_insert(**camera * Transform::from_translation(OVER_SHOULDER));
    let (yaw, pitch, _) = flown.rotation.to_euler(EulerRot::YXZ);
    let turn = motion.delta
        * settings.mouse_sensitivity.to_radians()
        * f32::from(buttons.pressed(MouseButton::Right));
    let steepest = FRAC_PI_2 - 0.01;
    flown.rotation = Quat::from_euler(
        EulerRot::YXZ,
        yaw - turn.x,
        (pitch - turn.y).clamp(-steepest, steepest),
        0.0,
    );
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = flown.rotation
        * Vec3::new(axis(KeyCode::KeyD, KeyCode::KeyA), 0.0, axis(KeyCode::KeyS, KeyCode::KeyW))
        + Vec3::Y * axis(KeyCode::KeyE, KeyCode::KeyQ);
    flown.translation +=
        way * SPEEDS[usize::from(keys.pressed(KeyCode::ShiftLeft))] * time.delta_secs();
    **camera = *flown;
}
