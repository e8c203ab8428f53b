//! The head, from the mouse, and the stick and buttons, from the keys.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use parapet_core::{Controls, Device, Frame, Pose, Settings};

use crate::{Intent, bindings::Intents};

#[derive(Resource, Default)]
pub struct Look {
    /// Whether the game has captured the mouse. Until it has, the mouse is the desktop's.
    pub has_mouse: bool,
    yaw: f32,
    pub(crate) pitch: f32,
}

pub fn look_and_move(
    motion: Res<AccumulatedMouseMotion>,
    settings: Res<Settings>,
    intents: Intents,
    puppet: Res<crate::Puppet>,
    mut look: ResMut<Look>,
    mut frame: ResMut<Frame>,
) {
    if look.has_mouse {
        let turn = motion.delta * settings.mouse_sensitivity.to_radians() / puppet.magnification;
        look.yaw = (look.yaw - turn.x) % TAU;
        look.pitch = (look.pitch - turn.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }
    let held = intents.held(&look);
    let axis = |more, less| f32::from(held.contains(&more)) - f32::from(held.contains(&less));
    let controls = &mut frame.controls;
    controls.device = Device::Flat;
    controls.head = Pose::new(
        Vec3::Y * Controls::EYE_HEIGHT,
        Quat::from_euler(EulerRot::YXZ, look.yaw, look.pitch, 0.0),
    );
    controls.movement =
        Vec2::new(axis(Intent::Right, Intent::Left), axis(Intent::Forward, Intent::Back));
    controls.held.clear();
    for intent in held {
        if let Intent::Hold(action) = intent {
            controls.held.insert(action);
        }
    }
}
