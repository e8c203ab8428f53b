//! The siren, which sounds with the alarm and brings guards to a fight.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    damage::Health,
    guard::{Guard, Noise, NoiseKind},
    security::Alarm,
    time::Clock,
};

use crate::{score::is_fighting, tuning::MissionTuning};

pub fn is_due(clock: Res<Clock>, tuning: Res<MissionTuning>, alarm: Res<Alarm>) -> bool {
    alarm.is_sounding() && clock.has_beat(tuning.siren.interval.0)
}

pub fn call_guards(
    tuning: Res<MissionTuning>,
    guards: Query<(&Guard, &Health)>,
    mut noises: MessageWriter<Noise>,
) {
    let fights = guards.iter().filter(is_fighting).map(|(guard, _)| guard.pos);
    // The choice must not depend on the order of the query.
    if let Some(pos) = fights.min_by(|a, b| a.x.total_cmp(&b.x)) {
        noises.write(Noise { kind: NoiseKind::Commotion, pos, range: tuning.siren.range.0 });
    }
}

pub fn sound_siren(me: Single<&Avatar, With<LocalPlayer>>, mut cues: MessageWriter<Cue>) {
    cues.write(Cue::at(CueKind::Siren, me.head.pos + Vec3::Y));
}
