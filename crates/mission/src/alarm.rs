//! The siren that a fight sets off while an alarm is still to be cut.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    damage::Health,
    guard::{Guard, Noise, NoiseKind},
    mission::{Goal, Mission, Progress},
    time::Clock,
};

use crate::{score::is_fighting, tuning::MissionTuning};

#[derive(SystemParam)]
pub struct Siren<'w, 's> {
    clock: Res<'w, Clock>,
    tuning: Res<'w, MissionTuning>,
    mission: Single<'w, 's, (&'static Mission, &'static Progress)>,
    guards: Query<'w, 's, (&'static Guard, &'static Health)>,
    quiet_for: Local<'s, f32>,
}

impl Siren<'_, '_> {
    /// Where there is a fight, each time that it sounds.
    fn wail(&mut self) -> Option<Vec3> {
        let (mission, progress) = *self.mission;
        let mut to_do = mission.objectives.iter().skip(progress.objective);
        let is_armed = to_do.any(|it| matches!(it.goal, Goal::Work { is_alarm: true, .. }));
        *self.quiet_for -= self.clock.dt;
        let fights = self.guards.iter().filter(is_fighting).map(|(guard, _)| guard.pos);
        // The choice must not depend on the order of the query.
        let place = fights
            .min_by(|a, b| a.x.total_cmp(&b.x))
            .filter(|_| is_armed && *self.quiet_for <= 0.0)?;
        *self.quiet_for = self.tuning.siren.interval.0;
        Some(place)
    }
}

pub fn call_guards(mut siren: Siren, mut noises: MessageWriter<Noise>) {
    if let Some(pos) = siren.wail() {
        noises.write(Noise { kind: NoiseKind::Commotion, pos, range: siren.tuning.siren.range.0 });
    }
}

pub fn sound_siren(
    mut siren: Siren,
    me: Single<&Avatar, With<LocalPlayer>>,
    mut cues: MessageWriter<Cue>,
) {
    if siren.wail().is_some() {
        cues.write(Cue::at(CueKind::Siren, me.head.pos + Vec3::Y));
    }
}
