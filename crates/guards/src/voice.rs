//! What a guard sounds like, so that a player can tell its state with their back turned.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    damage::Cause,
    evidence::Reason,
    feedback::Sound,
    guard::{Activity, Alert, Guard},
    id::Id,
};

use crate::{
    animation::{GuardAnimator, ragdoll::Ragdoll},
    data::{AnimationTuning, GuardDefinition, GuardKind, GuardSound},
};

fn sound(definition: &GuardDefinition, call: GuardSound, pos: Vec3) -> Option<Sound> {
    let (file, volume) = definition.sounds.get(&call)?.as_ref()?;
    Some(Sound { file: file.clone(), pos, decibels: volume.0 })
}

/// What could be heard of a guard in the last step.
#[derive(Clone, Copy, PartialEq)]
pub struct AudibleState {
    alert: Alert,
    activity: Activity,
    has_found_body: bool,
    is_on_left_foot: bool,
    has_landed: bool,
}

pub fn play_state_sounds(
    tuning: Res<AnimationTuning>,
    guards: Query<(&Id, Ref<Guard>, &GuardKind, &GuardAnimator, Option<&Ragdoll>)>,
    mut sounds: MessageWriter<Sound>,
    mut heard: Local<BTreeMap<Id, AudibleState>>,
) {
    for (&id, guard, kind, animator, ragdoll) in guards.iter().sort::<&Id>() {
        let Guard { alert, activity, has_found_body, .. } = *guard;
        let has_landed = ragdoll.is_some_and(|body| body.has_landed);
        let now = AudibleState {
            alert,
            activity,
            has_found_body,
            is_on_left_foot: animator.step_phase < 0.5,
            has_landed,
        };
        // The last level may have had a guard with its id.
        let Some(was) = heard.insert(id, now).filter(|was| *was != now && !guard.is_added()) else {
            continue;
        };
        if let Some(body) = ragdoll {
            sounds.write_batch(
                sound(kind, GuardSound::Fall, body.middle())
                    .filter(|_| has_landed && !was.has_landed),
            );
            continue;
        }
        let mood = match alert {
            _ if has_found_body && !was.has_found_body => Some(GuardSound::Body),
            _ if alert == was.alert || was.alert.is_down() => None,
            Alert::Calm => Some(GuardSound::Calm),
            Alert::Wary if was.alert == Alert::Calm => None,
            Alert::Wary => Some(GuardSound::Wary),
            Alert::Suspicious => Some(GuardSound::Suspicious),
            Alert::Searching => Some(GuardSound::Search),
            Alert::Fighting => Some(GuardSound::Alarm),
            Alert::Dead | Alert::Held | Alert::Unconscious => None,
        };
        let deed = match activity {
            _ if activity == was.activity => None,
            Activity::Aiming => Some(GuardSound::Aim),
            Activity::Reloading => Some(GuardSound::Reload),
            Activity::Radioing => Some(GuardSound::Radio),
            Activity::Idle | Activity::Firing | Activity::Offline => None,
        };
        let head = kind.eyes(&guard).pos;
        sounds.write_batch(mood.into_iter().chain(deed).filter_map(|call| sound(kind, call, head)));
        if now.is_on_left_foot != was.is_on_left_foot
            && animator.velocity.length() > tuning.bob_by_speed.start()
        {
            sounds.write_batch(sound(kind, GuardSound::Step, guard.pos));
        }
    }
}

pub fn play_event_sounds(
    tuning: Res<AnimationTuning>,
    mut verdicts: MessageReader<Verdict>,
    guards: Query<(&Id, &Guard, &GuardKind)>,
    listener: Single<&Avatar, With<LocalPlayer>>,
    mut sounds: MessageWriter<Sound>,
    mut cues: MessageWriter<Cue>,
) {
    for verdict in verdicts.read() {
        let (who, call) = match *verdict {
            Verdict::GuardFired { guard, .. } => (guard, GuardSound::Shot),
            Verdict::Noticed { by, reason: Reason::NoAnswer, .. } => (by, GuardSound::NoAnswer),
            Verdict::Impaired { target, .. } => (target, GuardSound::Hurt),
            Verdict::Killed { target, cause, .. } if cause != Cause::Takedown => {
                (target, GuardSound::Die)
            }
            _ => continue,
        };
        let Some((_, guard, kind)) = guards.iter().find(|(id, ..)| **id == who) else {
            continue;
        };
        let (head, ears) = (kind.eyes(guard).pos, listener.head.pos);
        sounds.write_batch(sound(kind, call, head));
        if let Verdict::GuardFired { to, .. } = *verdict {
            let nearest = Segment3d::new(head, to).closest_point(ears);
            if nearest != to && nearest.distance(ears) < tuning.round_heard_within.0 {
                cues.write(Cue::at(CueKind::RoundPass, nearest));
            }
        }
    }
}
