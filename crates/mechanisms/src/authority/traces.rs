//! A door that a player leaves open is evidence, until a guard shuts it.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::NpcAvatar,
    evidence::{Reason, ResetMechanism, Trace, Traces},
    guard::Guard,
    id::Id,
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement},
    time::Clock,
};

use super::Ruling;
use crate::{
    follow::Control,
    kind::{MechanismKinds, WorkedBy},
    tuning::MechanismTuning,
};

pub fn trace_open_doors(
    (tuning, kinds): (Res<MechanismTuning>, Res<MechanismKinds>),
    doors: Query<(&Id, &MechanismPlacement, &Pose, &Control, &Ruling)>,
    mut traces: ResMut<Traces>,
) {
    for (&id, placement, &pose, control, ruling) in &doors {
        let is_left_open = ruling.guard_near_at.is_none()
            && control.goal.abs() - ruling.followed > tuning.guards.notices_beyond.0;
        let door = is_left_open
            .then(|| kinds.rig(placement, pose))
            .flatten()
            .filter(|it| it.kind.is_doorway);
        let doorway = door.and_then(|rig| rig.solids(0.0).next()).map(|leaf| leaf.pose.pos);
        traces.set(
            id,
            doorway.map(|pos| Trace { reason: Reason::OpenDoor, pos, remedy: Some((id, pos)) }),
        );
    }
}

pub fn reset_for_guards(
    mut resets: MessageReader<ResetMechanism>,
    mut mechanisms: Query<(&Id, &Mechanism, &MechanismPlacement, &Pose, &mut Ruling)>,
    (clock, kinds): (Res<Clock>, Res<MechanismKinds>),
    guards: Query<&Guard, With<NpcAvatar>>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for &ResetMechanism(mechanism) in resets.read() {
        let Some((_, state, placement, &pose, mut ruling)) =
            mechanisms.iter_mut().find(|it| *it.0 == mechanism)
        else {
            continue;
        };
        let Some(rig) = kinds.rig(placement, pose) else {
            continue;
        };
        let goal = if rig.kind.is_doorway { 0.0 } else { ruling.followed };
        let is_hit = |it: &Guard| it.alert.is_active() && rig.sweeps(state.position, goal, it.pos);
        if rig.kind.is_doorway && guards.iter().any(is_hit) {
            // It then shuts behind them, as if they had opened it.
            ruling.guard_near_at = Some(clock.time);
            continue;
        }
        let is_button = rig.kind.worked_by == WorkedBy::Touch;
        (ruling.worker, ruling.is_pressed) = (None, is_button && state.is_on);
        if goal != ruling.followed {
            // Its wiring opens it again when the guard has gone by.
            ruling.guard_near_at = Some(clock.time);
        }
        verdicts.write(Verdict::Driven { mechanism, position: state.position, goal });
    }
}
