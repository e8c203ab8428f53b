//! Describes what happened in a frame, for snapshots.

use bevy::prelude::*;
use parapet_core::{Claim, Claimed, Cue, FrameDone, Notice, PlayerId, Pulse, Sound, Verdict};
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
    let shot = |by, gun, from, dir| json!({"type": "shot", "by": by, "gun": gun, "from": from, "dir": dir});
    let events = &mut log.events;
    for Claimed { by, claim } in claims.read() {
        if let Claim::Shot { gun, from, dir, .. } = claim {
            events.push(shot(by, gun, from, dir));
        }
    }
    events.extend(verdicts.read().filter_map(|verdict| {
        Some(match verdict {
            Verdict::Fired { by, gun, from, dir } if *by != *me => shot(by, gun, from, dir),
            Verdict::Hit { target, cause, zone, damage, pos } => {
                json!({"type": "hit", "target": target, "cause": cause, "zone": zone, "damage": damage, "pos": pos})
            }
            Verdict::Killed { target } => json!({"type": "killed", "target": target}),
            _ => return None,
        })
    }));
    events.extend(cues.read().map(|cue| json!({"type": cue.kind, "pos": cue.pos, "why": cue.why})));
    events.extend(notices.read().map(|Notice(text)| json!({"type": "notice", "text": text})));
    events.extend(
        sounds
            .read()
            .map(|Sound { file, pos, decibels }| json!({"type": "sound", "file": file, "pos": pos, "decibels": decibels})),
    );
    events.extend(pulses.read().map(|Pulse { hand, strength, seconds }| json!({"type": "pulse", "hand": hand, "strength": strength, "seconds": seconds})));
}
