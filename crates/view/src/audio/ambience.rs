//! The sounds of the surroundings, and of moving through them.

use bevy::prelude::*;
use parapet_city::{Traffic, Weather};
use parapet_core::{courier::LocalPlayer, damage::Health, guard::Guard, time::Clock};
use parapet_guards::Kind;
use parapet_locomotion::Senses;

use super::{
    ears::{Ears, Heard, decibels_of},
    loops::Loops,
    mix::Bed,
};

pub fn rush_air(
    ears: Ears,
    clock: Res<Clock>,
    senses: Single<&Senses, With<LocalPlayer>>,
    mut loops: ResMut<Loops>,
) {
    let (wind, speed) = (&ears.mix.wind, senses.wind_noise * f32::from(!clock.is_paused()));
    let heard = ears.ambient(wind.volume.0 + decibels_of(speed));
    loops.sustain(wind, heard, None).pitch = ears.mix.wind_pitch.at(speed);
}

pub fn strain_rope(ears: Ears, mut loops: ResMut<Loops>) {
    if let Some(rope) = ears.me.moves.rope.filter(|rope| rope.slack <= 0.0) {
        let (bed, hand) = (&ears.mix.rope, ears.me.hands[rope.hand].pose.pos);
        loops.sustain(bed, ears.hear(hand, bed.volume.0), None);
    }
}

pub fn hum_drones(
    ears: Ears,
    guards: Query<(Entity, &Guard, &Kind, &Health)>,
    mut loops: ResMut<Loops>,
) {
    for (entity, guard, kind, _) in guards.iter().filter(|(.., health)| !health.is_down()) {
        if let Some((sound, volume)) = kind.hum.clone() {
            let bed = Bed { sound, volume, fade: ears.mix.hum_fade };
            loops.sustain(&bed, ears.hear(guard.pos, volume.0), Some(entity));
        }
    }
}

pub fn fall_rain(ears: Ears, weather: Res<Weather>, mut loops: ResMut<Loops>) {
    if *weather == Weather::RainyNight {
        let (rain, is_muffled) = (&ears.mix.rain, ears.is_under_roof(ears.me.head.pos));
        loops.sustain(rain, Heard { is_muffled, ..ears.ambient(rain.volume.0) }, None);
    }
}

/// It comes off every wall, so it has no direction, and only fades with the nearest junction.
pub fn run_traffic(ears: Ears, traffic: Single<&Traffic>, mut loops: ResMut<Loops>) {
    let (bed, head) = (&ears.mix.traffic, ears.me.head.pos);
    let nearest = traffic.roads.junctions.iter().map(|it| it.distance(head)).reduce(f32::min);
    if let Some(distance) = nearest {
        let heard = ears.ambient(ears.over(distance, bed.volume.0));
        loops.sustain(bed, Heard { is_muffled: ears.is_under_roof(head), ..heard }, None);
    }
}
