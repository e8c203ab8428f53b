//! Practice targets: they show their hits, and those with health fall and rise.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    cue::{Cue, CueKind},
    damage::{Cause, Health, Victim},
    id::Id,
    level::{TargetKind, TargetPlacement},
    math::Pose,
    time::Clock,
};

use crate::tuning::CombatTuning;

#[derive(Component, Default)]
pub struct Target {
    /// Radians backward from upright.
    pub tilt: f32,
    /// Where it was hit, in the plate's frame, oldest first.
    pub marks: VecDeque<Vec3>,
    /// 0 upright to 1 flat.
    fallen: f32,
    last_hit: f64,
}

impl Target {
    /// The plate's pose on its base.
    pub fn plate(&self) -> Pose {
        Pose::turned(Quat::from_rotation_x(-self.tilt))
    }
}

pub fn init_targets(
    mut commands: Commands,
    tuning: Res<CombatTuning>,
    placements: Query<(Entity, &TargetPlacement), Without<Target>>,
) {
    for (entity, TargetPlacement(kind)) in &placements {
        let health = Health::new(Victim::Target, tuning.target.health.0);
        let mut target = commands.entity(entity);
        target.insert(Target::default());
        target.insert_if(health, || *kind == TargetKind::Falling);
    }
}

pub fn react(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    mut verdicts: MessageReader<Verdict>,
    mut targets: Query<(&Id, &Pose, &mut Target)>,
    mut cues: MessageWriter<Cue>,
) {
    for verdict in verdicts.read() {
        if let Verdict::Impact { pos, .. } = *verdict {
            cues.write(Cue::at(CueKind::Impact, pos));
        }
        for (id, &pose, mut target) in &mut targets {
            match *verdict {
                Verdict::Hit { target: hit, cause: Cause::Round, pos, .. } if hit == *id => {
                    let mark = Pose::at(pos).within(pose * target.plate()).pos;
                    target.marks.push_back(mark);
                    target.last_hit = clock.time;
                    let excess = target.marks.len().saturating_sub(tuning.target.most_marks);
                    target.marks.drain(..excess);
                    cues.write(Cue::at(CueKind::TargetHit, pos));
                }
                Verdict::Killed { target: killed, .. } if killed == *id => {
                    cues.write(Cue::at(CueKind::TargetFall, pose.pos));
                }
                Verdict::Health { of, health }
                    if of == *id && health > 0.0 && target.fallen >= 1.0 =>
                {
                    target.marks.clear();
                    cues.write(Cue::at(CueKind::TargetRise, pose.pos));
                }
                _ => {}
            }
        }
    }
}

pub fn tilt(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    mut targets: Query<(&mut Target, Option<&Health>)>,
) {
    let tuning = &tuning.target;
    for (mut target, health) in &mut targets {
        let change = if health.is_some_and(Health::is_down) {
            clock.dt / tuning.fall_time.0.max(f32::EPSILON)
        } else {
            -clock.dt / tuning.rise_time.0.max(f32::EPSILON)
        };
        target.fallen = (target.fallen + change).clamp(0.0, 1.0);
        // Squared, it gathers speed on the way down and settles gently upright.
        target.tilt = target.fallen.powi(2) * tuning.fallen_tilt.radians();
        if clock.time - target.last_hit > tuning.marks_last.0.into() {
            target.marks.clear();
        }
    }
}
