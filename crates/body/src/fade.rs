//! Darkens the view where the head has gone and the body cannot.

use bevy::prelude::*;
use parapet_core::{
    Avatar, Body, Clock, Departure, Health, LocalPlayer, Solids, Stance, horizontal, units::Metres,
};

use crate::tuning::BodyTuning;

/// What is left, 0..1, of the fade that hides a relocation.
#[derive(Resource, Default)]
pub struct Blink(pub f32);

/// A player who goes down sinks to their knees, and must not see the view move on its own.
pub fn blink_on_going_down(
    health: Single<&Health, With<LocalPlayer>>,
    mut blink: ResMut<Blink>,
    mut was_down: Local<bool>,
) {
    if std::mem::replace(&mut *was_down, health.is_down()) != health.is_down() {
        blink.0 = 1.0;
    }
}

pub fn fade_view(
    clock: Res<Clock>,
    tuning: Res<BodyTuning>,
    solids: Solids,
    departure: Option<Res<Departure>>,
    mut blink: ResMut<Blink>,
    player: Single<(&mut Stance, &Avatar, &Body)>,
) {
    let (mut stance, avatar, body) = player.into_inner();
    let (head, fade) = (avatar.head.pos, &tuning.fade);
    let neck = body.neck();
    let clearance = match solids.ray(neck, head - neck) {
        Some(_) => 0.0,
        None => solids.clearance(head, fade.wall.0.0),
    };
    let lean = horizontal(head - body.feet).length();
    blink.0 = blink.0.max(departure.map_or(0.0, |it| it.fade));
    stance.fade = ramp(fade.wall, clearance).max(ramp(fade.lean, lean)).max(blink.0);
    blink.0 = (blink.0 - clock.real_dt / fade.blink.0.max(f32::EPSILON)).max(0.0);
}

fn ramp((clear, black): (Metres, Metres), distance: f32) -> f32 {
    if clear == black {
        return 0.0;
    }
    f32::inverse_lerp(clear.0, black.0, distance).clamp(0.0, 1.0)
}
