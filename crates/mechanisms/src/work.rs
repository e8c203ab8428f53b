//! Moves a mechanism as a courier here works it, lets it run on, and tells the authority.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed},
    avatar::NpcAvatar,
    cue::{Cue, CueKind},
    guard::Guard,
    id::{Id, PlayerId},
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement, WorkPhase},
    time::{Clock, ease_fraction},
};

use crate::{
    follow::{Control, Work},
    kind::{MechanismKinds, Settles},
    push::{Effort, Worker},
    rig::Rig,
    tuning::MechanismTuning,
};

pub fn work(
    (clock, tuning, kinds): (Res<Clock>, Res<MechanismTuning>, Res<MechanismKinds>),
    (workers, guards): (Query<Worker>, Query<&Guard, With<NpcAvatar>>),
    mut mechanisms: Query<(&Id, &MechanismPlacement, &Pose, &mut Mechanism, &mut Control)>,
    (mut claims, mut cues): (MessageWriter<Claimed>, MessageWriter<Cue>),
) {
    let is_near =
        |pose: &Pose| workers.iter().any(|it| it.body.feet.distance(pose.pos) < tuning.farthest.0);
    let busy =
        mechanisms.iter_mut().filter(|it| clock.dt > 0.0 && (it.4.work.is_some() || is_near(it.2)));
    let mut busy: Vec<_> = busy.collect();
    busy.sort_by_key(|it| it.0);
    for (&id, placement, &pose, mut state, mut control) in busy {
        let Some(rig) = kinds.rig(placement, pose).filter(|_| !control.is_taken) else {
            continue;
        };
        let from = state.position;
        let is_shutting = control.is_by_motor && control.goal == 0.0 && from != 0.0;
        let is_propped = control.work.map_or(is_shutting, |it| it.is_propped);
        let efforts = workers
            .iter()
            .filter_map(|it| {
                let prop = || is_propped.then(|| it.prop(rig, from, &tuning)).flatten();
                Some((*it.player, it.effort(id, rig, from, clock.dt, &tuning).or_else(prop)?))
            })
            .filter(|it| !control.is_partners || matches!(it.1, Effort::Handle { .. }));
        let mut effort =
            efforts.min_by(|a, b| a.1.rank().total_cmp(&b.1.rank()).then(a.0.cmp(&b.0)));
        if let Some((by, effort)) = effort.take_if(|_| tuning.is_held_fast(&state)) {
            cues.write_batch(control.rattle(effort, &clock, &tuning).then(|| locked(rig, by)));
        }
        let mut phase = WorkPhase::Move;
        if let Some((by, effort)) =
            effort.filter(|it| control.work.is_none_or(|work| work.by != it.0))
        {
            control.work = Some(Work { is_propped, ..Work::begun(by, from, clock.time) });
            phase = WorkPhase::Begin;
            let is_slammed =
                matches!(effort, Effort::Push { speed, .. } if speed > tuning.push.slams_above.0);
            cues.write_batch(
                rig.kind
                    .slam
                    .filter(|_| is_slammed)
                    .map(|it| Cue::at(it, pose.pos).by(by).felt_by_both()),
            );
        }
        let Some(work) = &mut control.work else {
            continue;
        };
        let change = match effort {
            Some((_, effort)) => work.change_by(effort),
            None => work.coast(rig, from, clock.dt, &tuning),
        };
        let most = clock.dt / (rig.kind.quickest.0 * rig.stretch);
        let to = rig.clamped(from + change.clamp(-most, most));
        let is_hit = |it: &Guard| it.alert.is_active() && rig.sweeps(from, to, it.pos);
        let to = if rig.kind.is_doorway && guards.iter().any(is_hit) { from } else { to };
        state.position = rig.stopped_by(workers.iter().map(|it| it.body), from, to);
        work.speed = (state.position - from) / clock.dt;
        let is_refused =
            !work.is_granted && clock.time - work.began_at > tuning.network.timeout.0.into();
        if effort.is_none() && state.position == from {
            phase = WorkPhase::End;
        }
        if work.is_due(phase, state.position, clock.time, &tuning) {
            let claim = Claim::Work { mechanism: id, position: state.position, phase };
            claims.write(Claimed { by: work.by, claim });
        }
        if is_refused {
            (control.work, control.is_taken) = (None, true);
        } else if phase == WorkPhase::End {
            (control.work, control.goal, control.is_by_motor) = (None, state.position, false);
        }
    }
}

pub fn locked(rig: Rig, by: PlayerId) -> Cue {
    let pos = rig.handles(0.0).next().unwrap_or(rig.base).pos;
    Cue::at(CueKind::Locked, pos).by(by).felt_by_both()
}

impl Control {
    /// Whether a lock that is tried is heard. A hand that only stays on the handle does not try it.
    fn rattle(&mut self, effort: Effort, clock: &Clock, tuning: &MechanismTuning) -> bool {
        let is_tried = match effort {
            Effort::Handle { held_for, .. } => held_for <= clock.dt,
            Effort::Push { .. } => {
                self.rattled_at.is_none_or(|it| clock.time - it > tuning.push.rattle_every.0.into())
            }
        };
        self.rattled_at = is_tried.then_some(clock.time).or(self.rattled_at);
        is_tried
    }
}

impl Work {
    fn begun(by: PlayerId, position: f32, now: f64) -> Self {
        Self {
            by,
            speed: 0.0,
            lead: None,
            is_propped: false,
            began_at: now,
            is_granted: false,
            claimed: (now, position),
        }
    }

    fn change_by(&mut self, effort: Effort) -> f32 {
        match effort {
            Effort::Handle { side, ahead: Some(ahead), .. } => {
                self.lead.take_if(|lead| lead.0 != side);
                ahead - self.lead.get_or_insert((side, ahead)).1
            }
            Effort::Handle { ahead: None, .. } => 0.0,
            Effort::Push { change, .. } => {
                self.lead = None;
                change
            }
        }
    }

    fn coast(&mut self, rig: Rig, position: f32, dt: f32, tuning: &MechanismTuning) -> f32 {
        self.lead = None;
        let speed = self.speed * (1.0 - ease_fraction(dt, tuning.coasts_for.0));
        let is_slow = speed.abs() * tuning.stops_below.0 < 1.0;
        let rest = match rig.kind.settles {
            Settles::Shut => 0.0,
            Settles::AtEitherEnd => rig.clamped((position + speed * tuning.coasts_for.0).round()),
            Settles::Anywhere
                if position.abs() <= tuning.shut_within.0
                    && (is_slow || speed * position <= 0.0) =>
            {
                0.0
            }
            Settles::Anywhere => return if is_slow { 0.0 } else { speed * dt },
        };
        let most = dt * speed.abs().max(rig.kind.motor.0.recip());
        (rest - position).clamp(-most, most)
    }

    /// A button's press is over too soon to wait for, so either end is claimed at once.
    fn is_due(
        &mut self,
        phase: WorkPhase,
        position: f32,
        now: f64,
        tuning: &MechanismTuning,
    ) -> bool {
        let (then, claimed) = self.claimed;
        let wait = match position != claimed {
            true if position.fract() == 0.0 => 0.0,
            true => tuning.network.interval.0,
            false => tuning.network.reminder.0,
        };
        let is_due = phase != WorkPhase::Move || now - then >= wait.into();
        if is_due {
            self.claimed = (now, position);
        }
        is_due
    }
}
