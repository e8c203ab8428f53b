//! Tells a player who has hardly stood up that there is seated play.

use bevy::prelude::*;
use parapet_core::{
    courier::{LocalPlayer, Measured, Stance},
    id::PlayerId,
    input::{Action, Input},
    notice::Notice,
    settings::Settings,
    time::Clock,
};

use crate::{calibrate::is_standing_play, tuning::CalibrationTuning};

/// Seconds since the last recentre or measure.
#[derive(Default)]
pub struct TimeInPosture {
    upright: f32,
    crouched: f32,
}

/// Someone in a chair, or a shorter guest, would otherwise creep about and not know why.
pub fn hint_at_seated_play(
    (clock, tuning): (Res<Clock>, Res<CalibrationTuning>),
    player: Single<(&PlayerId, &Input, &Settings, &Stance), With<LocalPlayer>>,
    (mut measured, mut notices): (MessageReader<Measured>, MessageWriter<Notice>),
    mut spent: Local<TimeInPosture>,
) {
    let (&me, input, settings, stance) = *player;
    if measured.read().filter(|it| it.0 == me).count() > 0 || input.pressed(Action::Recentre) {
        *spent = default();
    }
    let (crouched_for, stood_for) = tuning.hardly_stood;
    if !is_standing_play(input, settings) || settings.eye_height.is_none() {
        return;
    } else if stance.crouch == 0.0 || input.holds(Action::Crouch) {
        spent.upright += clock.real_dt;
        return;
    }
    let was_told = spent.crouched > crouched_for.0;
    spent.crouched += clock.real_dt;
    if !was_told && spent.crouched > crouched_for.0 && spent.upright < stood_for.0 {
        notices.write(Notice(format!(
            "Your eyes are well below the {:.2} m that was saved, so you are crouching. Settings can measure you again, and has seated play.",
            stance.build.eye_height
        )));
    }
}
