//! Draws a guard who is held at the hand that holds it, so that it never trails that hand.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::{Courier, LocalPlayer},
    cue::{Cue, CueKind},
    guard::{Alert, Guard},
    id::Id,
    math::{Sided, horizontal},
    time::Clock,
};

use crate::data::BodiesTuning;

pub fn at_hand(id: Id, guard: Guard, holder: &Avatar, tuning: &BodiesTuning) -> Guard {
    let Some(hand) = holder.hand_on(id, Socket::Neck) else {
        return guard;
    };
    let ahead = Quat::from_rotation_y(holder.heading) * Vec3::NEG_Z * tuning.held.ahead_of_hand.0;
    let pos = holder.feet
        + horizontal(hand.pose.pos - holder.feet).clamp_length_max(tuning.held.reach.0 / 2.0)
        + ahead;
    Guard { pos, heading: holder.heading, gaze: Vec2::X * holder.heading, ..guard }
}

/// A courier here does not wait for the authority to agree.
pub fn draw_held(
    tuning: Res<BodiesTuning>,
    players: Query<(&Avatar, Has<Courier>)>,
    mut guards: Query<(&Id, &mut Guard)>,
) {
    for (holder, is_here) in &players {
        let necks = [holder.hands.left, holder.hands.right]
            .map(|it| it.holding.filter(|it| it.1 == Socket::Neck));
        for (held, _) in necks.into_iter().flatten() {
            if let Some((_, mut guard)) = guards.iter_mut().find(|it| *it.0 == held)
                && (guard.alert == Alert::Held || is_here && guard.alert.is_active())
            {
                *guard = at_hand(held, *guard, holder, &tuning);
            }
        }
    }
}

pub fn gasp(
    (clock, tuning): (Res<Clock>, Res<BodiesTuning>),
    me: Single<&Avatar, With<LocalPlayer>>,
    guards: Query<(&Id, &Guard)>,
    mut cues: MessageWriter<Cue>,
) {
    if clock.has_beat(tuning.held.gasp_every.0) {
        for (&id, guard) in guards.iter().filter(|it| it.1.alert == Alert::Held) {
            let hands = Sided::from_fn(|side| me.hands[side].holding == Some((id, Socket::Neck)));
            cues.write(Cue { hands, ..Cue::at(CueKind::Choke, guard.pos + Vec3::Y) });
        }
    }
}
