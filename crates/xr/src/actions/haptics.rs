//! Plays pulses on the controllers.

use bevy::prelude::*;
use bevy_mod_openxr::session::OxrSession;
use openxr as xr;
use parapet_core::{feedback::Pulse, math::Sided};

use super::set::Actions;

pub(super) fn play_pulses(
    mut pulses: MessageReader<Pulse>,
    actions: Res<Actions>,
    session: Res<OxrSession>,
) {
    // A pulse cuts off the one before it, so of those in one frame each hand gets the largest.
    let mut largest: Sided<Option<Pulse>> = Sided::default();
    let size = |pulse: &Pulse| pulse.strength * pulse.seconds;
    for pulse in pulses.read() {
        if size(pulse) > largest[pulse.hand].as_ref().map_or(0.0, size) {
            largest[pulse.hand] = Some(*pulse);
        }
    }
    for pulse in [largest.left, largest.right].into_iter().flatten() {
        let vibration = xr::HapticVibration::new()
            .amplitude(pulse.strength)
            .frequency(xr::FREQUENCY_UNSPECIFIED)
            .duration(xr::Duration::from_nanos((pulse.seconds * 1e9) as i64));
        if let Err(error) =
            actions.haptic.apply_feedback(&session, actions.hands[pulse.hand], &vibration)
        {
            warn_once!("The controllers cannot vibrate: {error}");
        }
    }
}
