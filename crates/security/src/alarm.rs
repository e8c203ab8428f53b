//! The alarm's level, which reports raise and quiet lowers.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    mission::{Goal, Mission, Progress},
    schedule::Authority,
    security::{Alarm, AlarmSystem, Callout, Report, ReportKind},
    time::Clock,
};

use crate::tuning::SecurityTuning;

#[derive(Resource, Default)]
pub struct AlarmTimers {
    /// Seconds at this level, and since an intruder was last reported.
    age: f32,
    quiet_for: f32,
    /// Where that was.
    place: Option<Vec3>,
    is_help_due: bool,
    /// What everyone was last told.
    sent: Alarm,
}

pub fn reset(mut alarm: ResMut<Alarm>, mut timers: ResMut<AlarmTimers>) {
    (*alarm, timers.place, timers.is_help_due) = default();
}

pub fn run_alarm(
    (clock, tuning, system): (Res<Clock>, Res<SecurityTuning>, Res<AlarmSystem>),
    (mut alarm, mut timers): (ResMut<Alarm>, ResMut<AlarmTimers>),
    (mut reports, newcomers): (MessageReader<Report>, Query<(), Added<Avatar>>),
    (mut callouts, mut verdicts): (MessageWriter<Callout>, MessageWriter<Verdict>),
) {
    let (tuning, before) = (&tuning.alarm, *alarm);
    timers.age += clock.dt;
    timers.quiet_for += clock.dt;
    for &Report { kind, place } in reports.read() {
        let level = match kind {
            ReportKind::Evidence => Alarm::CAUTION,
            _ if before.is_sounding() && timers.age > tuning.lockdown_after.0 => Alarm::LOCKDOWN,
            ReportKind::Contact => Alarm::CAUTION,
            ReportKind::Intruder => Alarm::SOUNDING,
        };
        alarm.level = alarm.level.max(level);
        if kind != ReportKind::Evidence {
            (timers.place, timers.quiet_for) = (Some(place), 0.0);
        }
    }
    if !system.is_armed || timers.quiet_for > tuning.stands_down_after.0 {
        alarm.level = alarm.level.min(Alarm::CAUTION);
    }
    if alarm.level != before.level {
        (timers.age, timers.is_help_due) = (0.0, alarm.is_sounding());
    }
    if timers.age > tuning.help_after.0 && std::mem::take(&mut timers.is_help_due) {
        alarm.arrived += system.next_squad(*alarm) as u16;
    }
    // Guards who were just sent are left to search, so only fresh news is called out.
    let is_fresh = timers.quiet_for < tuning.help_after.0 + 2.0 * tuning.calls_every.0;
    if alarm.is_sounding() && is_fresh && clock.has_beat(tuning.calls_every.0) {
        callouts.write_batch(timers.place.map(Callout));
    }
    if std::mem::replace(&mut timers.sent, *alarm) != *alarm || !newcomers.is_empty() {
        verdicts.write(Verdict::Alarm(*alarm));
    }
}

pub fn apply_verdicts(
    authority: Option<Res<Authority>>,
    mut verdicts: MessageReader<Verdict>,
    mut alarm: ResMut<Alarm>,
) {
    for verdict in verdicts.read().filter(|_| authority.is_none()) {
        if let Verdict::Alarm(latest) = *verdict {
            *alarm = latest;
        }
    }
}

pub fn disarm_when_cut(mission: Single<(&Mission, &Progress)>, mut system: ResMut<AlarmSystem>) {
    let (mission, progress) = *mission;
    let cuts = |goal: &Goal| matches!(goal, Goal::Work { is_alarm: true, .. });
    let last_cut = mission.objectives.iter().rposition(|it| cuts(&it.goal));
    system.is_armed = system.is_installed && last_cut.is_none_or(|nth| progress.objective <= nth);
}
