//! A guard's animation state, and the pose of the head, the gun and the hands that follows from it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Mode, Moves},
    damage::Reaction,
    guard::{Activity, Alert, Guard},
    math::{Pose, Side, horizontal},
    physics::Solids,
    time::ease_fraction,
};

use crate::data::{AnimationTuning, GuardDefinition, StancePose};

/// Metres in one step beyond which it has been put somewhere else.
const RELOCATED: f32 = 3.0;
/// Rise over run. No jump is this steep.
const CLIMBING_SLOPE: f32 = 4.0;

#[derive(Component, Default)]
pub struct GuardAnimator {
    /// In the world: its gun, or a drone's turret.
    pub gun: Pose,
    /// With the side that was hit, and its age in seconds.
    pub reaction: Option<(Reaction, Side, f32)>,
    pub(crate) velocity: Vec3,
    pub(crate) step_phase: f32,
    earlier: Option<Vec3>,
    pub(super) since_shot: Option<f32>,
    reloading_for: f32,
    held: StanceBlend,
    mode: Mode,
}

impl GuardAnimator {
    /// Tells a guard's move from what is round it, since the network does not carry that.
    pub(super) fn find_mode(
        &mut self,
        guard: &Guard,
        definition: &GuardDefinition,
        tuning: &AnimationTuning,
        solids: &Solids,
    ) {
        let is_at_rest = self.mode == Mode::Ground && self.earlier == Some(guard.pos);
        if is_at_rest || !definition.moves.has_any() {
            return;
        }
        let up = Vec3::Y * tuning.aloft_above.0;
        let is_aloft = solids.ray(guard.pos + up, -2.0 * up).is_none();
        let moved = guard.pos - self.earlier.unwrap_or(guard.pos);
        self.mode = if !is_aloft || guard.alert == Alert::Held {
            Mode::Ground
        } else if guard.is_ducking {
            Mode::Vault
        } else if moved == Vec3::ZERO {
            self.mode
        } else if moved.y > CLIMBING_SLOPE * horizontal(moved).length() {
            Mode::Climb
        } else {
            Mode::Air
        };
    }

    pub(super) fn advance(
        &mut self,
        guard: &Guard,
        definition: &GuardDefinition,
        tuning: &AnimationTuning,
        dt: f32,
    ) {
        let earlier =
            self.earlier.replace(guard.pos).filter(|it| it.distance(guard.pos) < RELOCATED);
        let ease = if earlier.is_some() { ease_fraction(dt, tuning.ease.0) } else { 1.0 };
        let moved = guard.pos - earlier.unwrap_or(guard.pos);
        self.velocity = self.velocity.lerp(moved / dt.max(f32::EPSILON), ease);
        let step_time = tuning.step_time_by_speed.at(self.velocity.length());
        if matches!(self.mode, Mode::Ground | Mode::Climb) {
            self.step_phase = (self.step_phase + dt / (2.0 * step_time).max(f32::EPSILON)).fract();
        }
        self.since_shot =
            self.since_shot.map(|age| age + dt).filter(|age| *age < tuning.recoil.1.end());
        self.reaction = self.reaction.map(|(reaction, side, age)| (reaction, side, age + dt));
        self.reloading_for =
            if guard.activity == Activity::Reloading { self.reloading_for + dt } else { 0.0 };
        let stance = match (guard.activity, guard.alert) {
            (_, Alert::Held) => &tuning.held,
            _ if self.mode == Mode::Climb => &tuning.climbing,
            (Activity::Reloading, _) => &tuning.reloading,
            (Activity::Aiming | Activity::Firing, _) => &tuning.aiming,
            _ if guard.is_ducking => &tuning.ducking,
            // Its laser shows where it is looking.
            _ if definition.weapon.has_laser && !guard.is_disarmed => &tuning.aiming,
            (_, Alert::Calm | Alert::Dead | Alert::Unconscious) => &tuning.calm,
            (_, Alert::Wary | Alert::Suspicious) => &tuning.suspicious,
            (_, Alert::Searching) => &tuning.searching,
            (_, Alert::Fighting) => &tuning.fighting,
        };
        self.held = self.held.lerp(StanceBlend::new(stance, guard, definition, self.mode), ease);
    }

    pub(super) fn pose_walker(
        &mut self,
        guard: &Guard,
        definition: &GuardDefinition,
        [head_jolt, gun_jolt]: [Pose; 2],
        breath: f32,
        tuning: &AnimationTuning,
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

        let mut support = definition.foregrip.for_side(Side::Left);
        support.pos = definition.grip.pos.lerp(support.pos, tuning.support.0).with_y(support.pos.y);
        let reloaded = self.reloading_for / definition.weapon.reload.0.max(f32::EPSILON);
        let at_well = self.gun * Pose::new(definition.well.pos, definition.grip.rot);
        let pulls = &tuning.hold_by_height;
        let pulled = pulls.at(guard.pos.y.rem_euclid(pulls.end().max(f32::EPSILON)));
        let on_hold = body * Pose::at(Vec3::NEG_Y * pulled) * Pose::from(tuning.hold);
        let left = (self.gun * support)
            .lerp(at_well, tuning.to_well.at(reloaded))
            .lerp(shoulders * Pose::from(tuning.belt), tuning.to_belt.at(reloaded))
            .lerp(shoulders * Pose::turned(gaze) * Pose::from(tuning.ear), held.on_radio)
            .lerp(on_hold, held.on_hold);

        let step_time = tuning.step_time_by_speed.at(speed);
        let mut avatar = Avatar {
            feet: guard.pos,
            heading: guard.heading + held.hips,
            head: shoulders * Pose::turned(gaze * held.head.rot),
            moves: Moves {
                mode: self.mode,
                speed,
                step_phase: self.step_phase,
                step_time,
                ..default()
            },
            ..default()
        };
        (avatar.hands.left.pose, avatar.hands.right.pose) = (left, self.gun * definition.grip);
        avatar
    }
}

/// What eases from one stance to the next.
#[derive(Clone, Copy, Default)]
struct StanceBlend {
    head: Pose,
    gun: Pose,
    gun_follows_gaze: f32,
    hips: f32,
    eye_height: f32,
    /// Its left hand is at its ear, or clutching at its neck.
    on_radio: f32,
    /// It is on a ledge or a rung.
    on_hold: f32,
}

impl StanceBlend {
    fn new(stance: &StancePose, guard: &Guard, definition: &GuardDefinition, mode: Mode) -> Self {
        Self {
            head: stance.head.into(),
            gun: stance.gun.into(),
            gun_follows_gaze: stance.gun_follows_gaze.0,
            hips: stance.hips.radians(),
            eye_height: definition.eye_height(guard.is_ducking),
            on_radio: f32::from(guard.activity == Activity::Radioing || guard.alert == Alert::Held),
            on_hold: f32::from(mode == Mode::Climb),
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
            on_hold: self.on_hold.lerp(to.on_hold, fraction),
        }
    }
}

pub fn scaled(pose: Pose, amount: f32) -> Pose {
    Pose::new(pose.pos * amount, Quat::from_scaled_axis(pose.rot.to_scaled_axis() * amount))
}
