//! Darkens the view where the head has gone and the body cannot.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::{Body, Stance},
    level::LevelExit,
    math::horizontal,
    physics::Solids,
    time::Clock,
    units::Metres,
};

use crate::tuning::BodyTuning;

/// What is left, 0..1, of the fade that hides a relocation.
#[derive(Component, Default)]
pub struct Blink(pub f32);

pub fn fade_view(
    (clock, tuning): (Res<Clock>, Res<BodyTuning>),
    solids: Solids,
    exit: Option<Res<LevelExit>>,
    mut couriers: Query<(&mut Stance, &mut Blink, &Avatar, &Body)>,
) {
    for (mut stance, mut blink, avatar, body) in &mut couriers {
        let (head, fade) = (avatar.head.pos, &tuning.fade);
        let neck = body.neck();
        let clearance = match solids.ray(neck, head - neck) {
            Some(_) => 0.0,
            None => solids.clearance(head, fade.wall.0.0),
        };
        let lean = horizontal(head - body.feet).length();
        blink.0 = blink.0.max(exit.as_ref().map_or(0.0, |it| it.fade));
        stance.fade = ramp(fade.wall, clearance).max(ramp(fade.lean, lean)).max(blink.0);
        blink.0 = (blink.0 - clock.real_dt / fade.blink.0.max(f32::EPSILON)).max(0.0);
    }
}

fn ramp((clear, black): (Metres, Metres), distance: f32) -> f32 {
    if clear == black {
        return 0.0;
    }
    f32::inverse_lerp(clear.0, black.0, distance).clamp(0.0, 1.0)
}
