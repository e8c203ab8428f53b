//! Describes what happened in a frame, for snapshots.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    courier::{CourierApp, LocalPlayer},
    cue::Cue,
    feedback::{Pulse, Sound},
    id::{Id, PlayerId},
    notice::Notice,
    schedule::FrameDone,
};
use serde_json::{Value, json};

/// Of a courier other than the local player, before they are dropped.
const MOST_UNREAD: usize = 10_000;

pub fn plugin(app: &mut App) {
    app.keep_across_levels::<EventLog>().add_systems(FrameDone, log_events);
}

/// What one courier has done, and been told of, since it was last taken.
#[derive(Component, Default)]
pub struct EventLog {
    events: Vec<Value>,
    /// Where the latest frame's begin.
    latest_from: usize,
}

impl EventLog {
    pub fn take(&mut self) -> Vec<Value> {
        std::mem::take(self).events
    }

    pub fn latest(&self) -> Vec<Value> {
        self.events[self.latest_from..].to_vec()
    }
}

pub fn log_events(
    mut couriers: Query<(&PlayerId, &mut EventLog, Has<LocalPlayer>)>,
    (mut claims, mut verdicts): (MessageReader<Claimed>, MessageReader<Verdict>),
    (mut cues, mut notices): (MessageReader<Cue>, MessageReader<Notice>),
    (mut sounds, mut pulses): (MessageReader<Sound>, MessageReader<Pulse>),
) {
    let (claims, verdicts): (Vec<_>, Vec<_>) = (claims.read().collect(), verdicts.read().collect());
    let cues: Vec<_> = cues.read().collect();
    for (&me, log, is_local) in &mut couriers {
        let EventLog { events, latest_from } = log.into_inner();
        // Nobody may be taking them.
        if !is_local && events.len() > MOST_UNREAD {
            events.clear();
        }
        *latest_from = events.len();
        events.extend(claims.iter().filter(|it| it.by == me).filter_map(|it| describe_claim(it)));
        events.extend(verdicts.iter().filter_map(|verdict| describe_verdict(verdict, me)));
        for Cue { kind, pos, why, .. } in
            cues.iter().filter(|cue| cue.by.map_or(is_local, |by| by == me))
        {
            events.push(json!({"type": kind, "pos": pos, "why": why}));
        }
        if !is_local {
            continue;
        }
        for Notice(text) in notices.read() {
            events.push(json!({"type": "notice", "text": text}));
        }
        for Sound { file, pos, decibels } in sounds.read() {
            events.push(json!({"type": "sound", "file": file, "pos": pos, "decibels": decibels}));
        }
        for Pulse { hand, strength, seconds } in pulses.read() {
            events.push(
                json!({"type": "pulse", "hand": hand, "strength": strength, "seconds": seconds}),
            );
        }
    }
}

fn describe_claim(claimed: &Claimed) -> Option<Value> {
    let Claim::Shot { gun, from, dir, saw_hit, .. } = claimed.claim else {
        return None;
    };
    let mut event = shot(claimed.by, gun, from, dir);
    event["saw_hit"] = json!(saw_hit.map(|(target, _)| target));
    Some(event)
}

fn shot(by: PlayerId, gun: Id, from: Vec3, dir: Vec3) -> Value {
    json!({"type": "shot", "by": by, "gun": gun, "from": from, "dir": dir})
}

fn describe_verdict(verdict: &Verdict, me: PlayerId) -> Option<Value> {
    Some(match *verdict {
        Verdict::Fired { by, gun, from, dir } if by != me => shot(by, gun, from, dir),
        Verdict::Hit { target, cause, zone, damage, pos } => json!({
            "type": "hit",
            "target": target,
            "cause": cause,
            "zone": zone,
            "damage": damage,
            "pos": pos,
        }),
        Verdict::Impaired { target, reaction, side } => {
            json!({"type": "impaired", "target": target, "reaction": reaction, "side": side})
        }
        Verdict::Killed { target, cause, .. } => {
            json!({"type": "killed", "target": target, "cause": cause})
        }
        Verdict::KnockedOut { target } => json!({"type": "knocked_out", "target": target}),
        Verdict::Noticed { by, alert, reason, player, .. } => {
            json!({"type": "noticed", "by": by, "state": alert, "why": reason, "player": player})
        }
        Verdict::Noise { kind, pos, range } => {
            json!({"type": "noise", "kind": kind, "pos": pos, "range": range})
        }
        Verdict::GuardFired { guard, to } => {
            json!({"type": "guard_shot", "guard": guard, "to": to})
        }
        _ => return None,
    })
}

/// For a game in which nobody takes them.
pub fn drop_events(mut logs: Query<&mut EventLog, With<LocalPlayer>>) {
    logs.iter_mut().for_each(|mut log| drop(log.take()));
}
