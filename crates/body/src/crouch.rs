//! Reads how far the player crouches from the height of their head, and fits the capsule.

use bevy::prelude::*;
use parapet_core::{
    courier::{Body, Stance},
    damage::Health,
    input::{Action, Input},
    physics::Solids,
    time::Clock,
};

use crate::{fade::Blink, tuning::BodyTuning};

#[derive(Component, Default)]
pub struct WasDown(bool);

/// The crouch button lowers the play space, for a player who is seated or at a keyboard. So does
/// going down, at once and behind a blink.
pub fn stoop(
    (clock, tuning): (Res<Clock>, Res<BodyTuning>),
    solids: Solids,
    mut couriers: Query<(&Input, &mut Stance, &Body, &mut Blink, &mut WasDown, Option<&Health>)>,
) {
    for (input, mut stance, body, mut blink, mut was_down, health) in &mut couriers {
        let is_down = health.is_some_and(Health::is_down);
        let eyes = input.head.pos.y + stance.lift;
        let wanted = if is_down || input.holds(Action::Crouch) {
            (eyes - tuning.crouch.full_at.0 * stance.build.eye_height).max(0.0)
        } else {
            0.0
        };
        let is_sudden = std::mem::replace(&mut was_down.0, is_down) != is_down;
        if is_sudden {
            blink.0 = 1.0;
        }
        let most = if is_sudden { f32::INFINITY } else { tuning.crouch.button_speed.0 * clock.dt };
        let change = (wanted - stance.stoop).clamp(-most, most);
        // The view rises only as far as the capsule has room to.
        let (capsule, centre) = body.capsule();
        let room = solids.slide(&capsule, centre, Vec3::Y * (-change).max(0.0), |_| Vec3::NEG_Y).y;
        stance.stoop += change.max(-room);
    }
}

pub fn fit_capsule(
    tuning: Res<BodyTuning>,
    solids: Solids,
    mut couriers: Query<(&Input, &mut Body, &Stance)>,
) {
    for (input, mut body, stance) in &mut couriers {
        body.radius = tuning.radius.0;
        body.step_height = tuning.step_height.0;
        let shortest = body.step_height + 2.0 * body.radius;
        let wanted = (stance.eyes_over_floor(input.head) + tuning.crown.0).max(shortest);
        body.height = body.height.clamp(shortest, wanted);
        let (capsule, centre) = body.capsule();
        let growth = Vec3::Y * (wanted - body.height);
        body.height += solids.slide(&capsule, centre, growth, |_| Vec3::NEG_Y).y;
    }
}

pub fn measure_crouch(tuning: Res<BodyTuning>, mut couriers: Query<(&Input, &mut Stance)>) {
    for (input, mut stance) in &mut couriers {
        let crouch = &tuning.crouch;
        let height = stance.eyes_over_floor(input.head) / stance.build.eye_height;
        let is_upright = stance.crouch == 0.0 && height >= crouch.starts_below.0;
        let span = (crouch.ends_above.0 - crouch.full_at.0).max(f32::EPSILON);
        stance.crouch =
            if is_upright { 0.0 } else { ((crouch.ends_above.0 - height) / span).clamp(0.0, 1.0) };
    }
}
