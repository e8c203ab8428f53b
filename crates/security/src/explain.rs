//! Tells the local player who has noticed what, and where they are.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    evidence::Reason,
    guard::{Alert, Guard},
    id::Id,
    math::Pose,
    notice::Notice,
    security::{Power, Supply},
    time::Clock,
};

use crate::tuning::SecurityTuning;

pub struct LastNotice {
    time: f64,
    alert: Alert,
    witness: Id,
}

pub fn explain(
    (clock, tuning): (Res<Clock>, Res<SecurityTuning>),
    mut verdicts: MessageReader<Verdict>,
    (me, machines): (Single<(&Id, &Avatar), With<LocalPlayer>>, Query<(&Id, &Power)>),
    guards: Query<(&Id, &Guard)>,
    (mut notices, mut cues): (MessageWriter<Notice>, MessageWriter<Cue>),
    mut last: Local<Option<LastNotice>>,
) {
    let (&me, avatar) = *me;
    // Of several who notice at once, the nearest matters most.
    let distance = |verdict: &Verdict| match verdict {
        Verdict::Noticed { pos, .. } => pos.distance(avatar.head.pos),
        _ => 0.0,
    };
    let mut verdicts: Vec<_> = verdicts.read().collect();
    verdicts.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    for verdict in verdicts {
        last.take_if(|_| matches!(verdict, Verdict::Retry { .. }));
        let Verdict::Noticed { by, pos, alert, reason, player } = *verdict else {
            continue;
        };
        let is_mine = player.is_none_or(|it| it == me);
        if reason == Reason::Beam {
            cues.write(Cue::at(CueKind::BeamTrip, pos));
        }
        // A player who has stopped one witness must learn of the next.
        last.take_if(|last| {
            clock.time - last.time > tuning.explains_every.0.into()
                || guards.iter().any(|it| *it.0 == last.witness && !it.1.alert.is_active())
        });
        let supply = machines.iter().find(|it| *it.0 == by).map(|it| it.1.supply);
        let sounds_alarm = alert == Alert::Fighting && supply == Some(Supply::Security);
        let is_told = last
            .as_ref()
            .is_some_and(|it| it.alert >= alert && (!sounds_alarm || it.witness == by));
        // A partner's near thing is their own affair.
        if is_told || !is_mine && alert != Alert::Fighting {
            continue;
        }
        *last = Some(LastNotice { time: clock.time, alert, witness: by });
        let who = match supply {
            _ if reason == Reason::Beam => "A trip beam",
            Some(Supply::Battery) => "A drone",
            Some(_) => "A camera",
            None => "A guard",
        };
        let whom = if is_mine { "you" } else { "a partner" };
        let what = deed(reason, if alert == Alert::Fighting { "saw" } else { "glimpsed" }, whom);
        notices.write(Notice(format!("{who} {} {what}.", bearing(avatar.head, pos))));
    }
}

fn deed(reason: Reason, saw: &str, whom: &str) -> String {
    match reason {
        Reason::InLight => format!("{saw} {whom} in the light"),
        Reason::InTorchlight => format!("{saw} {whom} by torchlight"),
        Reason::InDark => format!("{saw} {whom}, even in the dark"),
        Reason::ThroughCloak => format!("{saw} {whom} through the cloak"),
        Reason::MuzzleFlash => format!("{saw} {whom} by the muzzle flash"),
        Reason::Beam => format!("caught {whom}"),
        Reason::Footsteps => "heard footsteps".into(),
        Reason::Noise => "heard a noise".into(),
        Reason::Gunfire => "heard a shot".into(),
        Reason::Attacked => "was touched or shot at".into(),
        Reason::Body => "found a guard down".into(),
        Reason::Death => "saw another fall".into(),
        Reason::NoAnswer => "got no answer from its partner".into(),
        Reason::OpenDoor => "noticed a door left open".into(),
        Reason::DarkLamp => "noticed that the lights are off".into(),
        Reason::BrokenLamp => "noticed a broken lamp".into(),
        Reason::BrokenGlass => "noticed broken glass".into(),
        Reason::BrokenDevice => "noticed broken equipment".into(),
    }
}

/// Such as "12 m behind".
fn bearing(head: Pose, pos: Vec3) -> String {
    let way = Quat::from_rotation_y(-head.yaw()) * (pos - head.pos);
    let side = match (way.abs().max_position(), way[way.abs().max_position()] > 0.0) {
        (0, true) => "to the right",
        (0, false) => "to the left",
        (1, true) => "above",
        (1, false) => "below",
        (_, true) => "behind",
        (_, false) => "ahead",
    };
    format!("{:.0} m {side}", way.length().max(1.0))
}
