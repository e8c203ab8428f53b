//! Describes what happened in a frame, for snapshots.

use bevy::prelude::*;
use parapet_core::{Claim, Claimed, Cue, FrameDone, Id, Notice, PlayerId, Pulse, Sound, Verdict};
use serde_json::{Value, json};

pub fn plugin(app: &mut App) {
    app.init_resource::<EventLog>().add_systems(FrameDone, log_events);
}

#[derive(Resource, Default)]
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
    me: Res<PlayerId>,
    mut log: ResMut<EventLog>,
    (mut claims, mut verdicts): (MessageReader<Claimed>, MessageReader<Verdict>),
    (mut cues, mut notices): (MessageReader<Cue>, MessageReader<Notice>),
    (mut sounds, mut pulses): (MessageReader<Sound>, MessageReader<Pulse>),
) {
    log.latest_from = log.events.len();
    let own_shots = claims.read().filter_map(|claimed| match claimed.claim {
        Claim::Shot { gun, from, dir, saw_hit, .. } => {
            let mut event = shot(claimed.by, gun, from, dir);
            event["saw_hit"] = json!(saw_hit.map(|(target, _)| target));
            Some(event)
        }
        _ => None,
    });
    log.events.extend(own_shots);
    log.events.extend(verdicts.read().filter_map(|verdict| describe_verdict(verdict, *me)));
    for Cue { kind, pos, why, .. } in cues.read() {
        log.events.push(json!({"type": kind, "pos": pos, "why": why}));
    }
    for Notice(text) in notices.read() {
        log.events.push(json!({"type": "notice", "text": text}));
    }
    for Sound { file, pos, decibels } in sounds.read() {
        log.events.push(json!({"type": "sound", "file": file, "pos": pos, "decibels": decibels}));
    }
    for Pulse { hand, strength, seconds } in pulses.read() {
        let event =
            json!({"type": "pulse", "hand": hand, "strength": strength, "seconds": seconds});
        log.events.push(event);
    }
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
        Verdict::Noise { kind, pos, range } => {
            json!({"type": "noise", "kind": kind, "pos": pos, "range": range})
        }
        Verdict::GuardFired { guard, to } => {
            json!({"type": "guard_shot", "guard": guard, "to": to})
        }
        _ => return None,
    })
}
