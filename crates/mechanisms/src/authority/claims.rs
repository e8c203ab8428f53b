//! Judges players' claims to have moved a mechanism, and passes them on.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    avatar::Avatar,
    id::Id,
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement, WorkPhase},
    time::Clock,
};

use super::Ruling;
use crate::{
    follow::Control,
    kind::{MechanismKinds, WorkedBy},
    tuning::MechanismTuning,
};

pub fn inform_newcomers(
    newcomers: Query<(), Added<Avatar>>,
    mechanisms: Query<(&Id, &Mechanism, &Control, &Ruling)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    if newcomers.is_empty() {
        return;
    }
    for (&mechanism, &Mechanism { position, is_locked, is_on }, control, ruling) in
        mechanisms.iter().sort::<&Id>()
    {
        if is_locked || is_on {
            verdicts.write(Verdict::Wired { mechanism, is_locked, is_on });
        }
        if ruling.worker.is_none() && (position, control.goal) != (0.0, 0.0) {
            verdicts.write(Verdict::Driven { mechanism, position, goal: control.goal });
        }
    }
}

pub fn validate_work(
    (clock, tuning, kinds): (Res<Clock>, Res<MechanismTuning>, Res<MechanismKinds>),
    mut claims: MessageReader<Claimed>,
    players: Query<(&Id, &Avatar)>,
    mut mechanisms: Query<(&Id, &MechanismPlacement, &Pose, &Mechanism, &Control, &mut Ruling)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for &Claimed { by, ref claim } in claims.read() {
        let Claim::Work { mechanism, position, phase } = *claim else {
            continue;
        };
        let Some((_, placement, &pose, state, control, mut ruling)) =
            mechanisms.iter_mut().find(|it| *it.0 == mechanism)
        else {
            continue;
        };
        let Some(rig) = kinds.rig(placement, pose).filter(|it| it.clamped(position) == position)
        else {
            continue;
        };
        let is_theirs = ruling.worker.is_some_and(|it| it.0 == by);
        let is_near = |(id, avatar): (&Id, &Avatar)| {
            *id == by.into() && avatar.feet.distance(pose.pos) < tuning.network.reach.0
        };
        let may_take = matches!(rig.kind.worked_by, WorkedBy::Grip | WorkedBy::Touch)
            && !tuning.is_held_fast(state)
            && players.iter().any(is_near);
        if is_theirs || may_take && (phase == WorkPhase::Begin || ruling.worker.is_none()) {
            let before = ruling.worker.map_or(0.0, |it| it.2);
            ruling.is_pressed ^= position == 1.0 && before < 1.0;
            ruling.worker = (phase != WorkPhase::End).then_some((by, clock.time, position));
            ruling.guard_near_at = None;
            verdicts.write(Verdict::Worked { by, mechanism, position, phase });
        } else if phase == WorkPhase::End && ruling.worker.is_none() {
            // They think that it is where they left it.
            verdicts.write(Verdict::Driven {
                mechanism,
                position: state.position,
                goal: control.goal,
            });
        }
    }
    for (&mechanism, .., mut ruling) in mechanisms.iter_mut().filter(|it| it.5.worker.is_some()) {
        if let Some((_, _, position)) =
            ruling.worker.take_if(|it| clock.time - it.1 > tuning.network.timeout.0.into())
        {
            verdicts.write(Verdict::Driven { mechanism, position, goal: position });
        }
    }
}
