//! The head, from the mouse, and the stick and buttons, from the keys.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use parapet_core::{
    avatar::{Avatar, Mode},
    courier::{LocalPlayer, LocalSettings},
    frame::Frame,
    input::{Action, Device},
};

use crate::{
    bindings::{Intent, Intents},
    mouse_look::MouseLook,
    tuning::FlatTuning,
    virtual_hands::VirtualHands,
};

pub fn look_and_move(
    motion: Res<AccumulatedMouseMotion>,
    settings: LocalSettings,
    intents: Intents,
    virtual_hands: Res<VirtualHands>,
    mut look: ResMut<MouseLook>,
    mut frame: ResMut<Frame>,
) {
    if look.has_mouse {
        let turn =
            motion.delta * settings.mouse_sensitivity.to_radians() / virtual_hands.magnification;
        look.yaw = (look.yaw - turn.x) % TAU;
        let rise = if settings.invert_look { turn.y } else { -turn.y };
        look.pitch = (look.pitch + rise).clamp(-FRAC_PI_2, FRAC_PI_2);
    }
    look.has_had_mouse |= look.has_mouse;
    let held = intents.held(&look);
    let axis = |more, less| f32::from(held.contains(&more)) - f32::from(held.contains(&less));
    let controls = &mut frame.controls;
    controls.device = Device::Flat;
    controls.is_away = look.has_had_mouse && !look.has_mouse;
    controls.head = look.head();
    controls.movement =
        Vec2::new(axis(Intent::Right, Intent::Left), axis(Intent::Forward, Intent::Back));
    controls.held.clear();
    for intent in held {
        if let Intent::Hold(action) = intent {
            controls.held.insert(action);
        }
    }
}

/// The keys and the mouse stand in for what a headset's sticks do on a rope and under the wings.
pub fn reel_and_fly(
    tuning: Res<FlatTuning>,
    look: Res<MouseLook>,
    intents: Intents,
    avatar: Single<&Avatar, With<LocalPlayer>>,
    mut frame: ResMut<Frame>,
) {
    let (held, controls) = (intents.held(&look), &mut frame.controls);
    // A key that is still reeling when the rope goes is no jump.
    let is_reeling = avatar.moves.mode == Mode::Grapple || controls.rope != 0.0;
    let rope =
        f32::from(held.contains(&Intent::RopeIn)) - f32::from(held.contains(&Intent::RopeOut));
    controls.rope = if is_reeling { rope } else { 0.0 };
    if controls.rope != 0.0 {
        controls
            .held
            .retain(|action| ![Action::Jump, Action::Hover, Action::Crouch].contains(action));
    }
    controls.pitch = 0.0;
    let Some(wings) = avatar.moves.wings else {
        return;
    };
    // The glider goes where the player looks, and the back key pulls it into a loop.
    let is_looping = controls.movement.y < 0.0;
    let by_view = tuning.glide_by_view_pitch.at(look.pitch.to_degrees());
    controls.pitch = if is_looping { 1.0 } else { by_view };
    let nose = Quat::from_rotation_y(-avatar.head.yaw()) * wings * Vec3::NEG_Z;
    let off_to_right = f32::atan2(-nose.x, -nose.z).to_degrees();
    let steer = if is_looping { 0.0 } else { tuning.glide_by_view_yaw.at(off_to_right) };
    controls.movement = Vec2::X * (controls.movement.x + steer).clamp(-1.0, 1.0);
}
