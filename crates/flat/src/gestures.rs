//! Moves the hands along a queue of gestures, in the frame of the view.

use bevy::prelude::*;
use parapet_core::{
    courier::LocalPlayer,
    frame::Frame,
    input::{Action, HandControls},
    math::{Pose, Sided},
    time::{Clock, ease_fraction},
};
use parapet_guns::Optic;

use crate::{
    bindings::{Intent, Intents},
    context::HandContext,
    mouse_look::MouseLook,
    virtual_hands::{Gesture, HandTarget, VirtualHands},
};

pub fn reset_for_new_player(
    _player: Single<(), Added<LocalPlayer>>,
    mut virtual_hands: ResMut<VirtualHands>,
) {
    *virtual_hands = VirtualHands::default();
}

pub fn move_hands(
    clock: Res<Clock>,
    look: Res<MouseLook>,
    intents: Intents,
    context: HandContext,
    mut virtual_hands: ResMut<VirtualHands>,
    mut frame: ResMut<Frame>,
) {
    let (held, main) = (intents.held(&look), context.settings.main_hand());
    let optic = context.held_gun().map(|(_, _, spec)| spec.sight.optic);
    virtual_hands.is_aiming =
        held.contains(&Intent::Aim) && optic.is_some() && !virtual_hands.is_reloading;
    virtual_hands.magnification = match optic {
        Some(Optic::Scope { magnification }) if virtual_hands.is_aiming => magnification.0.max(1.0),
        _ => 1.0,
    };
    if let Some((_, gun, spec)) = context.held_gun() {
        let commanded = context.avatar.head * context.commanded_gun(spec, &virtual_hands);
        virtual_hands.gun_offset = gun.steady.within(commanded);
    }
    let gesture = virtual_hands.queue.front().copied();
    let mut is_done = true;
    for side in [main, main.other()] {
        virtual_hands.poses[side] = match gesture {
            Some(Gesture::Move(mover, target, seconds)) if mover == side => {
                let (from, age) =
                    virtual_hands.underway.unwrap_or((virtual_hands.poses[side], 0.0));
                let age = age + clock.dt;
                is_done = age >= seconds;
                virtual_hands.underway = (!is_done).then_some((from, age));
                virtual_hands.targets[side] = target;
                let share =
                    if is_done { 1.0 } else { SmoothStepCurve.sample_clamped(age / seconds) };
                from.lerp(context.locate(side, target, &virtual_hands, &look), share)
            }
            Some(Gesture::Stroke(mover, velocity, seconds)) if mover == side => {
                let now = match virtual_hands.targets[side] {
                    HandTarget::Placed(pose) => pose,
                    _ => look.head() * virtual_hands.poses[side],
                };
                let (from, age) = virtual_hands.underway.unwrap_or((now, 0.0));
                let age = age + clock.dt;
                is_done = age >= seconds;
                virtual_hands.underway = (!is_done).then_some((from, age));
                let pose = Pose::new(from.pos + velocity * age, from.rot);
                virtual_hands.targets[side] = HandTarget::Placed(pose);
                pose.within(look.head())
            }
            _ => {
                let target = virtual_hands.targets[side];
                let share = if target == HandTarget::Ready {
                    ease_fraction(clock.dt, context.tuning.ease.0)
                } else {
                    1.0
                };
                virtual_hands.poses[side]
                    .lerp(context.locate(side, target, &virtual_hands, &look), share)
            }
        };
    }
    let controls = &mut frame.controls;
    virtual_hands.is_shoving = virtual_hands.is_shoving && controls.held.remove(&Action::Strike);
    match gesture {
        Some(Gesture::Close(side)) => virtual_hands.is_gripping[side] = true,
        Some(Gesture::Open(side)) => virtual_hands.is_gripping[side] = false,
        Some(Gesture::Throw(side)) => {
            virtual_hands.is_gripping[side] = false;
            controls.held.insert(Action::Throw);
        }
        Some(Gesture::Stroke(..)) => drop(controls.held.insert(Action::Shove)),
        Some(Gesture::Press(action)) => drop(controls.held.insert(action)),
        _ => {}
    }
    controls.held.extend(virtual_hands.grasp.map(|it| Action::grasp(it.side)));
    if is_done {
        virtual_hands.queue.pop_front();
    }
    controls.hands = Sided::from_fn(|side| HandControls {
        grip: f32::from(virtual_hands.is_gripping[side]),
        trigger: f32::from(match virtual_hands.grasp.filter(|it| it.side == side) {
            Some(grasp) => grasp.is_squeezing(),
            None => side == main && held.contains(&Intent::Fire),
        }),
        ..HandControls::at(controls.head * virtual_hands.poses[side])
    });
}
