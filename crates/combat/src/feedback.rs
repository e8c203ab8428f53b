//! What the local player hears, feels and is told of hits, their own among them.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    damage::{Cause, Health, Victim, Zone},
    id::Id,
    notice::Notice,
};

pub fn cue_hits(
    mut verdicts: MessageReader<Verdict>,
    me: Single<(Ref<Id>, &Avatar), With<LocalPlayer>>,
    living: Query<(&Id, &Health, Option<&Avatar>)>,
    mut cues: MessageWriter<Cue>,
    mut notices: MessageWriter<Notice>,
    mut fallen: Local<Vec<Id>>,
) {
    if me.0.is_added() {
        fallen.clear();
    }
    let (me, avatar) = (*me.0, me.1);
    let find = |wanted: Id| living.iter().find(|(id, ..)| **id == wanted);
    let victim = |id: Id| find(id).map(|(_, health, _)| health.victim);
    let head_of = |id: Id| find(id).and_then(|it| it.2).unwrap_or(avatar).head.pos;
    let mut tell = |words: &str| _ = notices.write(Notice(words.into()));
    for verdict in verdicts.read() {
        let cue = match *verdict {
            Verdict::Hit { target, pos, .. } if target == me => {
                Cue::at(CueKind::Hurt, pos).felt_by_both()
            }
            Verdict::Hit { zone: Zone::Shield, pos, .. } => Cue::at(CueKind::ShieldHit, pos),
            Verdict::Hit { cause: Cause::Dart, pos, .. } => Cue::at(CueKind::DartHit, pos),
            Verdict::Hit { cause: Cause::Takedown, pos, .. } => Cue::at(CueKind::Takedown, pos),
            Verdict::Hit { target, cause: Cause::Round, pos, .. } => match victim(target) {
                Some(Victim::Player | Victim::Guard) => Cue::at(CueKind::BodyHit, pos),
                Some(Victim::Glass) => Cue::at(CueKind::GlassHit, pos),
                _ => continue,
            },
            Verdict::Killed { target, pos, .. } if victim(target) == Some(Victim::Glass) => {
                Cue::at(CueKind::GlassBreak, pos)
            }
            Verdict::Killed { target, pos, .. } if victim(target) == Some(Victim::Device) => {
                Cue::at(CueKind::LampBreak, pos)
            }
            Verdict::Killed { target, pos, .. } if target.is_player() => {
                fallen.push(target);
                let has_help = living.iter().any(|(id, it, _)| id.is_player() && !it.is_down());
                match (target == me, has_help) {
                    (true, true) => tell("You are down. A partner's hand can revive you."),
                    (true, false) => tell("You are down."),
                    (false, true) => tell("A partner is down. Hold a hand on them to revive them."),
                    (false, false) => tell("Everyone is down."),
                }
                Cue::at(CueKind::Down, pos).felt_by_both()
            }
            Verdict::Reviving { of, .. } => Cue::at(CueKind::Reviving, head_of(of)).felt_by_both(),
            Verdict::Health { of, health } if health > 0.0 && fallen.contains(&of) => {
                fallen.retain(|id| *id != of);
                Cue::at(CueKind::Revived, head_of(of)).felt_by_both()
            }
            Verdict::Retry { checkpoint } => {
                fallen.clear();
                tell("Back to the last checkpoint.");
                Cue::at(CueKind::Retry, checkpoint.pos)
            }
            _ => continue,
        };
        cues.write(cue);
    }
}
