//! The sounds of the surroundings, and of moving through them.

use bevy::prelude::*;
use parapet_city::Traffic;
use parapet_core::level::Weather;
use parapet_core::{courier::LocalPlayer, damage::Health, guard::Guard, time::Clock};
use parapet_guards::GuardKind;
use parapet_locomotion::MotionEffects;

use crate::{
    listener::{AudioListener, SpatialMix, decibels_of},
    loops::Loops,
    mix::LoopSpec,
};

pub fn play_wind(
    listener: AudioListener,
    clock: Res<Clock>,
    effects: Single<&MotionEffects, With<LocalPlayer>>,
    mut loops: ResMut<Loops>,
) {
    let (wind, speed) = (&listener.mix.wind, effects.wind_noise * f32::from(!clock.is_paused()));
    let heard = listener.ambient(wind.volume.0 + decibels_of(speed));
    loops.sustain(wind, heard, None).pitch = listener.mix.wind_pitch.at(speed);
}

pub fn play_rope(listener: AudioListener, mut loops: ResMut<Loops>) {
    if let Some(rope) = listener.me.moves.rope.filter(|rope| rope.slack <= 0.0) {
        let (spec, hand) = (&listener.mix.rope, listener.me.hands[rope.hand].pose.pos);
        loops.sustain(spec, listener.hear(hand, spec.volume.0), None);
    }
}

pub fn play_drones(
    listener: AudioListener,
    guards: Query<(Entity, &Guard, &GuardKind, &Health)>,
    mut loops: ResMut<Loops>,
) {
    for (entity, guard, kind, _) in guards.iter().filter(|(.., health)| !health.is_down()) {
        if let Some((sound, volume)) = kind.hum.clone() {
            let spec = LoopSpec { sound, volume, fade: listener.mix.hum_fade };
            loops.sustain(&spec, listener.hear(guard.pos, volume.0), Some(entity));
        }
    }
}

pub fn play_rain(listener: AudioListener, weather: Res<Weather>, mut loops: ResMut<Loops>) {
    if *weather == Weather::RainyNight {
        let (rain, is_muffled) = (&listener.mix.rain, listener.is_under_roof(listener.me.head.pos));
        loops.sustain(rain, SpatialMix { is_muffled, ..listener.ambient(rain.volume.0) }, None);
    }
}

/// It comes off every wall, so it has no direction, and only fades with the nearest junction.
pub fn play_traffic(listener: AudioListener, traffic: Single<&Traffic>, mut loops: ResMut<Loops>) {
    let (spec, head) = (&listener.mix.traffic, listener.me.head.pos);
    let nearest = traffic.roads.junctions.iter().map(|it| it.distance(head)).reduce(f32::min);
    if let Some(distance) = nearest {
        let heard = listener.ambient(listener.over(distance, spec.volume.0));
        loops.sustain(spec, SpatialMix { is_muffled: listener.is_under_roof(head), ..heard }, None);
    }
}
