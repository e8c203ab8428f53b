//! What the local player hears and reads of the alarm, and of the power coming and going.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    damage::Health,
    id::Id,
    math::Pose,
    notice::Notice,
    security::{Alarm, AlarmSystem},
};

pub fn announce_alarm(
    (alarm, system): (Res<Alarm>, Res<AlarmSystem>),
    me: Single<&Avatar, With<LocalPlayer>>,
    (mut cues, mut notices): (MessageWriter<Cue>, MessageWriter<Notice>),
    mut announced: Local<u8>,
) {
    let (before, overhead) =
        (std::mem::replace(&mut *announced, alarm.level), me.head.pos + Vec3::Y);
    let has_help = system.next_squad(*alarm) > 0;
    let (kind, words) = match alarm.level {
        level if level == before || level == 0 || !system.is_installed => return,
        level if level < before => {
            (CueKind::AlarmClear, "The alarm has stopped. The guards stay wary.")
        }
        Alarm::CAUTION => {
            (CueKind::AlarmRaise, "Caution: word has gone round, and every guard is wary.")
        }
        Alarm::SOUNDING if has_help => (
            CueKind::AlarmRaise,
            "Alarm: help is coming. Stay out of sight until it stops and secure doors unlock.",
        ),
        Alarm::SOUNDING => (
            CueKind::AlarmRaise,
            "Alarm: stay out of sight until it stops and secure doors unlock.",
        ),
        _ if has_help => (CueKind::AlarmRaise, "Lockdown: more help is coming."),
        _ => (CueKind::AlarmRaise, "Lockdown: it goes on for as long as you are seen."),
    };
    cues.write(Cue::at(kind, overhead).felt_by_both());
    notices.write(Notice(words.into()));
}

/// A whole circuit makes one sound, at whatever is nearest.
pub fn sound_power(
    mut verdicts: MessageReader<Verdict>,
    me: Single<&Avatar, With<LocalPlayer>>,
    devices: Query<(&Id, &Pose, Option<&Health>)>,
    mut cues: MessageWriter<Cue>,
) {
    let changes = verdicts.read().filter_map(|verdict| {
        let Verdict::Powered { device, is_on } = *verdict else {
            return None;
        };
        let (_, pose, health) = devices.iter().find(|it| *it.0 == device)?;
        let kind = if is_on { CueKind::PowerUp } else { CueKind::PowerDown };
        (!health.is_some_and(Health::is_down)).then_some(Cue::at(kind, pose.pos))
    });
    let distance = |cue: &Cue| cue.pos.distance(me.head.pos);
    cues.write_batch(changes.min_by(|a, b| distance(a).total_cmp(&distance(b))));
}
