//! Takes each mechanism to where the authority says that it is, unless a courier here is moving it.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    courier::{Body, CourierIndex},
    id::{Id, PlayerId},
    math::{Pose, Side},
    mechanism::{Mechanism, MechanismPlacement, WorkPhase},
    time::{Clock, ease_fraction},
};

use crate::{kind::MechanismKinds, tuning::MechanismTuning};

/// A share of its travel. An eased mechanism that is this near its goal is there.
const THERE: f32 = 1e-3;
/// One that is this far from where the authority has it is put there, as for a newcomer.
const ASTRAY: f32 = 0.5;

#[derive(Component, Default)]
pub struct Control {
    /// The authority's last word.
    pub goal: f32,
    pub is_by_motor: bool,
    pub work: Option<Work>,
    /// A partner has taken it from the hands here.
    pub is_taken: bool,
    /// A partner is moving it, so only a grip takes it from them.
    pub is_partners: bool,
    /// When its lock last rattled.
    pub rattled_at: Option<f64>,
}

/// A courier here is moving it, or has let go and it has yet to rest.
#[derive(Clone, Copy)]
pub struct Work {
    pub by: PlayerId,
    /// Its whole travel in a second is 1.
    pub speed: f32,
    /// The hand that leads, and how far ahead of its handle it took hold.
    pub lead: Option<(Side, f32)>,
    /// Its motor was shutting it, so it stays where a hand has stopped it until that hand leaves.
    pub is_propped: bool,
    pub began_at: f64,
    /// Whatever comes before the authority's answer is older than this.
    pub is_granted: bool,
    /// The time and the position of the last claim.
    pub claimed: (f64, f32),
}

pub fn apply_verdicts(
    couriers: Res<CourierIndex>,
    mut verdicts: MessageReader<Verdict>,
    mut mechanisms: Query<(&Id, &mut Mechanism, &mut Control)>,
) {
    for verdict in verdicts.read() {
        let (Verdict::Worked { mechanism, .. }
        | Verdict::Driven { mechanism, .. }
        | Verdict::Wired { mechanism, .. }) = *verdict
        else {
            continue;
        };
        let Some((_, mut state, mut control)) = mechanisms.iter_mut().find(|it| *it.0 == mechanism)
        else {
            continue;
        };
        match *verdict {
            Verdict::Wired { is_locked, is_on, .. } => {
                (state.is_locked, state.is_on) = (is_locked, is_on)
            }
            Verdict::Worked { by, position, phase, .. } if couriers.contains(by) => {
                control.is_partners = false;
                control
                    .work
                    .iter_mut()
                    .for_each(|work| work.is_granted |= phase == WorkPhase::Begin);
                if phase == WorkPhase::End {
                    (control.goal, control.is_by_motor) = (position, false);
                }
            }
            Verdict::Worked { position, phase, .. } => {
                control.overrule(position, false);
                control.is_partners = phase != WorkPhase::End;
            }
            Verdict::Driven { position, goal, .. } => {
                control.overrule(goal, true);
                control.is_partners = false;
                if control.work.is_none() && (state.position - position).abs() > ASTRAY {
                    state.position = position;
                }
            }
            _ => {}
        }
    }
}

impl Control {
    fn overrule(&mut self, goal: f32, is_by_motor: bool) {
        (self.goal, self.is_by_motor) = (goal, is_by_motor);
        self.is_taken |= self.work.take_if(|work| work.is_granted).is_some();
    }
}

pub fn follow_goals(
    (clock, tuning, kinds): (Res<Clock>, Res<MechanismTuning>, Res<MechanismKinds>),
    bodies: Query<&Body>,
    mut mechanisms: Query<(&MechanismPlacement, &Pose, &mut Mechanism, &Control)>,
) {
    for (placement, &pose, mut state, control) in &mut mechanisms {
        let to_go = control.goal - state.position;
        let Some(rig) =
            (to_go != 0.0 && control.work.is_none()).then(|| kinds.rig(placement, pose)).flatten()
        else {
            continue;
        };
        let most = match control.is_by_motor {
            true => clock.dt / (rig.kind.motor.0 * rig.stretch),
            false => (to_go.abs() * ease_fraction(clock.dt, tuning.network.ease.0)).max(THERE),
        };
        let to =
            if to_go.abs() <= most { control.goal } else { state.position + most.copysign(to_go) };
        state.position = rig.stopped_by(bodies, state.position, to);
    }
}
