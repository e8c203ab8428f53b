//! What a mechanism sounds like. Each machine plays it from the movement that it draws.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    id::Id,
    math::{Pose, Side, Sided},
    mechanism::{Mechanism, MechanismPlacement},
};

use crate::{
    kind::{MechanismKinds, WorkedBy},
    tuning::MechanismTuning,
};

#[derive(Component, Default)]
pub struct Heard {
    state: Mechanism,
    /// The share of its travel since it last sounded. None while it is at an end.
    gone: Option<f32>,
    /// A hand was on it in the last step.
    was_touched: bool,
}

pub fn sound(
    (tuning, kinds): (Res<MechanismTuning>, Res<MechanismKinds>),
    me: Single<&Avatar, With<LocalPlayer>>,
    mut mechanisms: Query<(&Id, &MechanismPlacement, &Pose, &Mechanism, &mut Heard)>,
    mut cues: MessageWriter<Cue>,
) {
    for (&id, placement, &pose, &now, mut heard) in mechanisms.iter_mut().sort::<&Id>() {
        let Some(rig) = kinds.rig(placement, pose) else {
            continue;
        };
        let (was, kind) = (std::mem::replace(&mut heard.state, now), rig.kind);
        if was == now && kind.worked_by != WorkedBy::Key {
            continue;
        }
        let pos = rig.handles(now.position).next().unwrap_or(rig.moving(now.position)).pos;
        let is_on_it = |side: Side| {
            let hand = me.hands[side];
            hand.holding == Some((id, Socket::Handle))
                || hand.pose.pos.distance(pos) < tuning.touch.0
        };
        let hands = Sided::from_fn(is_on_it);
        let mut play = |kind| _ = cues.write(Cue { hands, ..Cue::at(kind, pos) });
        let is_touched = hands.left || hands.right;
        let is_tried = !std::mem::replace(&mut heard.was_touched, is_touched) && is_touched;
        if kind.worked_by == WorkedBy::Key && is_tried && !now.is_on {
            play(CueKind::Locked);
        }
        if was.is_locked && !now.is_locked
            || kind.worked_by == WorkedBy::Key && now.is_on && !was.is_on
        {
            play(CueKind::Unlock);
        }
        let moved = (now.position - was.position).abs() * rig.stretch;
        let is_at_stop = now.position == 0.0 || now.position.abs() == 1.0 && !kind.swings_both_ways;
        // A hand that trembles at an end does not knock again and again.
        let is_clear_of_stops =
            now.position.abs().min(1.0 - now.position.abs()) > tuning.shut_within.0 / rig.stretch;
        if is_at_stop {
            kind.stop.filter(|_| heard.gone.take().is_some()).into_iter().for_each(play);
        } else if is_clear_of_stops && moved > 0.0 {
            let gone = heard.gone.map_or(f32::MAX, |it| it + moved);
            let due = kind.moving.filter(|it| gone >= it.1.0);
            heard.gone = Some(if due.is_some() { 0.0 } else { gone });
            due.into_iter().for_each(|it| play(it.0));
        }
    }
}
