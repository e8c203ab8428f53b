//! Turns what players do into noises that guards can hear.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Mass, Mode},
    cue::CueKind,
    curve::Curve,
    damage::{Cause, Health, Victim},
    guard::{Noise, NoiseKind},
    id::Id,
    time::Clock,
    tuning_file,
    units::*,
};
use serde::Deserialize;

tuning_file!(NoiseTuning, "tuning/noise.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoiseTuning {
    interval: Seconds,
    range_by_speed: Curve<MetresPerSecond, Metres>,
    in_air: Fraction,
    light: Factor,
    heavy: Factor,
    moves: BTreeMap<CueKind, Metres>,
    things: BTreeMap<CueKind, Metres>,
    dropped: Dropped,
    impact: Metres,
    blow: Metres,
    death: Metres,
    glass: Metres,
    device: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Dropped {
    kinds: Vec<CueKind>,
    within: Metres,
    range: Metres,
}

impl NoiseTuning {
    fn of_mass(&self, mass: Mass) -> f32 {
        match mass {
            Mass::Default => 1.0,
            Mass::Light => self.light.0,
            Mass::Heavy => self.heavy.0,
        }
    }
}

pub fn movement_noise(
    clock: Res<Clock>,
    tuning: Res<NoiseTuning>,
    players: Query<(&Id, &Avatar)>,
    mut noises: MessageWriter<Noise>,
    (mut loudest, mut last_interval): (Local<BTreeMap<Id, f32>>, Local<u64>),
) {
    for (&id, Avatar { moves, .. }) in &players {
        let share = match moves.mode {
            Mode::Ground if moves.is_sneaking => 0.0,
            Mode::Ground | Mode::Slide | Mode::Wall | Mode::Down => 1.0,
            Mode::Climb => 0.0,
            Mode::Vault | Mode::Zip | Mode::Air | Mode::Glide | Mode::Grapple | Mode::Hover => {
                tuning.in_air.0
            }
        };
        let range = tuning.range_by_speed.at(moves.speed) * share * tuning.of_mass(moves.mass);
        let so_far = loudest.entry(id).or_default();
        *so_far = so_far.max(range);
    }
    let interval = (clock.time / f64::from(tuning.interval.0.max(f32::EPSILON))) as u64;
    if std::mem::replace(&mut *last_interval, interval) != interval {
        let ranges = std::mem::take(&mut *loudest);
        for (id, avatar) in players.iter().filter(|(id, _)| ranges[*id] > 0.0) {
            noises.write(Noise { kind: NoiseKind::Step, pos: avatar.feet, range: ranges[id] });
        }
    }
}

pub fn event_noise(
    tuning: Res<NoiseTuning>,
    mut verdicts: MessageReader<Verdict>,
    players: Query<(&Id, &Avatar)>,
    living: Query<(&Id, &Health)>,
    mut noises: MessageWriter<Noise>,
) {
    let thing = |pos, range: Metres| Some(Noise { kind: NoiseKind::Thing, pos, range: range.0 });
    let noise = |verdict: &Verdict| match *verdict {
        Verdict::Cue { kind, pos, .. } if tuning.things.contains_key(&kind) => {
            let is_dropped = tuning.dropped.kinds.contains(&kind)
                && players.iter().any(|(_, it)| it.feet.distance(pos) < tuning.dropped.within.0);
            thing(pos, if is_dropped { tuning.dropped.range } else { tuning.things[&kind] })
        }
        Verdict::Cue { by, kind, pos } => {
            let (_, Avatar { moves, .. }) = players.iter().find(|(id, _)| **id == by.into())?;
            // Creeping off a kerb is still creeping.
            let range =
                tuning.moves.get(&kind).filter(|_| kind != CueKind::Land || !moves.is_sneaking)?;
            Some(Noise { kind: NoiseKind::Step, pos, range: range.0 * tuning.of_mass(moves.mass) })
        }
        Verdict::Impact { pos, .. } => thing(pos, tuning.impact),
        Verdict::Hit { cause: Cause::Blow, pos, .. } => thing(pos, tuning.blow),
        Verdict::Killed { target, cause, pos, .. } if cause != Cause::Takedown => {
            match living.iter().find(|(id, _)| **id == target)?.1.victim {
                Victim::Glass => thing(pos, tuning.glass),
                Victim::Device => thing(pos, tuning.device),
                Victim::Guard => thing(pos, tuning.death),
                Victim::Player | Victim::Target => None,
            }
        }
        _ => None,
    };
    noises.write_batch(verdicts.read().filter_map(noise));
}

/// For muzzle flashes, scripts and the debug view. A guard's own shots are announced already.
pub fn announce(mut noises: MessageReader<Noise>, mut verdicts: MessageWriter<Verdict>) {
    for &Noise { kind, pos, range } in noises.read().filter(|it| it.kind != NoiseKind::Commotion) {
        verdicts.write(Verdict::Noise { kind, pos, range });
    }
}
