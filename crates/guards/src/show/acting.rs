//! Animates a guard. It places the head, the gun and the hands, and the body is solved from those
//! as a player's is, so that a server with no renderer has the same hit boxes.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Moves, NpcAvatar},
    damage::Reaction,
    guard::{Activity, Alert, Guard},
    id::Id,
    math::{Pose, Side, horizontal},
    time::{Clock, ease_fraction},
};

use super::ragdoll::Ragdoll;
use crate::data::{ActingTuning, Design, Kind, Reactions, Stance};

/// Metres in one step beyond which it has been put somewhere else.
const RELOCATED: f32 = 3.0;

#[derive(Component, Default)]
pub struct Acting {
    /// In the world: its gun, or a drone's turret.
    pub gun: Pose,
    /// With the side that was hit, and its age in seconds.
    pub reaction: Option<(Reaction, Side, f32)>,
    pub(super) velocity: Vec3,
    pub(super) step_phase: f32,
    earlier: Option<Vec3>,
    since_shot: Option<f32>,
    reloading_for: f32,
    held: Held,
}

/// What eases from one stance to the next.
#[derive(Clone, Copy, Default)]
struct Held {
    head: Pose,
    gun: Pose,
    gun_follows_gaze: f32,
    hips: f32,
    eye_height: f32,
    on_radio: f32,
}

impl Held {
    fn new(stance: &Stance, guard: &Guard, design: &Design) -> Self {
        Self {
            head: stance.head.into(),
            gun: stance.gun.into(),
            gun_follows_gaze: stance.gun_follows_gaze.0,
            hips: stance.hips.radians(),
            eye_height: design.eye_height(guard.is_ducking),
            on_radio: f32::from(guard.activity == Activity::Radioing),
        }
    }

    fn lerp(self, to: Self, fraction: f32) -> Self {
        Self {
            head: self.head.lerp(to.head, fraction),
            gun: self.gun.lerp(to.gun, fraction),
            gun_follows_gaze: self.gun_follows_gaze.lerp(to.gun_follows_gaze, fraction),
            hips: self.hips.lerp(to.hips, fraction),
            eye_height: self.eye_height.lerp(to.eye_height, fraction),
            on_radio: self.on_radio.lerp(to.on_radio, fraction),
        }
    }
}

pub fn cue_reactions(mut verdicts: MessageReader<Verdict>, mut guards: Query<(&Id, &mut Acting)>) {
    for verdict in verdicts.read() {
        let (Verdict::Impaired { target: who, .. } | Verdict::GuardFired { guard: who, .. }) =
            *verdict
        else {
            continue;
        };
        for (_, mut acting) in guards.iter_mut().filter(|(id, _)| **id == who) {
            match *verdict {
                Verdict::Impaired { reaction, side, .. } => {
                    acting.reaction = Some((reaction, side, 0.0))
                }
                _ => acting.since_shot = Some(0.0),
            }
        }
    }
}

pub fn act(
    (clock, tuning, reactions): (Res<Clock>, Res<ActingTuning>, Res<Reactions>),
    mut guards: Query<
        (&Guard, &Kind, &mut Acting, &mut Pose, Option<&mut NpcAvatar>),
        Without<Ragdoll>,
    >,
) {
    for (guard, kind, mut acting, mut pose, npc) in &mut guards {
        acting.advance(guard, kind, &tuning, clock.dt);
        acting.reaction.take_if(|(reaction, _, age)| *age > reactions.of(*reaction).amount.end());
        let jolt = acting.reaction.map_or([Pose::IDENTITY; 2], |(reaction, side, age)| {
            let clip = reactions.of(reaction);
            let is_sided = matches!(reaction, Reaction::SpoiledAim | Reaction::Stumble);
            let side = if is_sided { side } else { Side::Right };
            [clip.head, clip.gun]
                .map(|far| scaled(Pose::from(far).for_side(side), clip.amount.at(age)))
        });
        let breath = (clock.time / f64::from(tuning.breath.1.0.max(f32::EPSILON))).fract() as f32;
        let breath = (breath * TAU + guard.heading.sin()).sin();
        *pose = Pose::new(guard.pos, Quat::from_rotation_y(guard.heading));
        match npc {
            Some(mut npc) => {
                let avatar = acting.pose_walker(guard, kind, jolt, breath, &tuning);
                *npc = NpcAvatar { avatar, is_limp: false };
            }
            None => {
                let flat = horizontal(acting.velocity);
                let tilt = Vec3::Y.cross(flat).normalize_or_zero()
                    * tuning.drone_tilt.at(flat.length()).to_radians();
                let hover = Pose::new(
                    guard.pos + Vec3::Y * tuning.drone_bob.0 * breath,
                    Quat::from_scaled_axis(tilt) * pose.rot,
                );
                *pose = hover * jolt[0];
                acting.gun = Pose::new(*pose * kind.turret, guard.gaze_rotation());
            }
        }
    }
}

fn scaled(pose: Pose, amount: f32) -> Pose {
    Pose::new(pose.pos * amount, Quat::from_scaled_axis(pose.rot.to_scaled_axis() * amount))
}

impl Acting {
    fn advance(&mut self, guard: &Guard, design: &Design, tuning: &ActingTuning, dt: f32) {
        let earlier =
            self.earlier.replace(guard.pos).filter(|it| it.distance(guard.pos) < RELOCATED);
        let ease = if earlier.is_some() { ease_fraction(dt, tuning.ease.0) } else { 1.0 };
        let moved = guard.pos - earlier.unwrap_or(guard.pos);
        self.velocity = self.velocity.lerp(moved / dt.max(f32::EPSILON), ease);
        let step_time = tuning.step_time_by_speed.at(self.velocity.length());
        self.step_phase = (self.step_phase + dt / (2.0 * step_time).max(f32::EPSILON)).fract();
        self.since_shot =
            self.since_shot.map(|age| age + dt).filter(|age| *age < tuning.recoil.1.end());
        self.reaction = self.reaction.map(|(reaction, side, age)| (reaction, side, age + dt));
        self.reloading_for =
            if guard.activity == Activity::Reloading { self.reloading_for + dt } else { 0.0 };
        let stance = match (guard.activity, guard.alert) {
            (Activity::Reloading, _) => &tuning.reloading,
            (Activity::Aiming | Activity::Firing, _) => &tuning.aiming,
            _ if guard.is_ducking => &tuning.ducking,
            // Its laser shows where it is looking.
            _ if design.weapon.has_laser => &tuning.aiming,
            (_, Alert::Calm | Alert::Dead) => &tuning.calm,
            (_, Alert::Suspicious) => &tuning.suspicious,
            (_, Alert::Searching) => &tuning.searching,
            (_, Alert::Fighting) => &tuning.fighting,
        };
        self.held = self.held.lerp(Held::new(stance, guard, design), ease);
    }

    fn pose_walker(
        &mut self,
        guard: &Guard,
        design: &Design,
        [head_jolt, gun_jolt]: [Pose; 2],
        breath: f32,
        tuning: &ActingTuning,
    ) -> Avatar {
        let (held, speed) = (self.held, horizontal(self.velocity).length());
        let bob =
            -tuning.bob_by_speed.at(speed) * (1.0 + (2.0 * self.step_phase * TAU).cos()) / 2.0;
        let eyes = guard.pos + Vec3::Y * (held.eye_height + bob + tuning.breath.0.0 * breath);
        let body = Pose::new(eyes, Quat::from_rotation_y(guard.heading));
        let gaze = body.rot.inverse() * guard.gaze_rotation();
        let shoulders = body * Pose::at(held.head.pos) * head_jolt;
        let recoil = self.since_shot.map_or(0.0, |age| tuning.recoil.1.at(age));
        self.gun = shoulders
            * Pose::turned(Quat::IDENTITY.slerp(gaze, held.gun_follows_gaze))
            * held.gun
            * gun_jolt
            * scaled(tuning.recoil.0.into(), recoil);

        let mut support = design.foregrip.for_side(Side::Left);
        support.pos = design.grip.pos.lerp(support.pos, tuning.support.0).with_y(support.pos.y);
        let reloaded = self.reloading_for / design.weapon.reload.0.max(f32::EPSILON);
        let at_well = self.gun * Pose::new(design.well.pos, design.grip.rot);
        let left = (self.gun * support)
            .lerp(at_well, tuning.to_well.at(reloaded))
            .lerp(shoulders * Pose::from(tuning.belt), tuning.to_belt.at(reloaded))
            .lerp(shoulders * Pose::turned(gaze) * Pose::from(tuning.ear), held.on_radio);

        let step_time = tuning.step_time_by_speed.at(speed);
        let mut avatar = Avatar {
            feet: guard.pos,
            heading: guard.heading + held.hips,
            head: shoulders * Pose::turned(gaze * held.head.rot),
            moves: Moves { speed, step_phase: self.step_phase, step_time, ..default() },
            ..default()
        };
        (avatar.hands.left.pose, avatar.hands.right.pose) = (left, self.gun * design.grip);
        avatar
    }
}
