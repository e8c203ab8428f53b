//! The legs. A foot stays where it was planted until its turn in the step cycle, and then
//! swings to where the body will pass over it. That one rule walks, sprints, sidesteps, creeps
//! and shuffles round on the spot.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Limb, Skeleton},
    math::{Pose, Side, Sided, horizontal},
    time::ease_fraction,
};

use super::{
    anatomy::{Anatomy, LegTuning},
    limb::Swivel,
    spine::overhang,
};

/// Metres in one step of the game beyond which the body has been put somewhere else.
const RELOCATED: f32 = 4.0;

#[derive(Default)]
pub struct Gait {
    /// The point on the floor that the body balances over.
    balance: Option<Vec3>,
    velocity: Vec3,
    /// Of the step cycle: as it was last given, and as it is used.
    phases: (f32, f32),
    feet: Sided<Foot>,
    /// 0 on the feet to 1 in a move's own posture.
    is_posed: f32,
}

#[derive(Default)]
struct Foot {
    /// On the floor, under the ankle.
    sole: Pose,
    swing: Option<FootSwing>,
    phase: f32,
    /// From the hip, in the posture of the last move that had one.
    posed: Vec3,
}

#[derive(Clone, Copy)]
struct FootSwing {
    /// From the foot's place under the body, as it left the floor.
    from: Pose,
    phase: f32,
}

/// What a foot needs to know of the body above it.
struct Stride {
    /// Its place when standing.
    home: Pose,
    velocity: Vec3,
    /// 0 as it should land.
    phase: f32,
    cycle_seconds: f32,
    height: f32,
}

impl Gait {
    pub fn solve(
        &mut self,
        body: &Skeleton,
        avatar: &Avatar,
        anatomy: &Anatomy,
        dt: f32,
        mut floor: impl FnMut(Vec3) -> Option<f32>,
    ) -> Sided<Limb> {
        let (tuning, height, moves) = (&anatomy.leg, avatar.build.eye_height, avatar.moves);
        let (hips, ease) =
            (Quat::from_rotation_y(avatar.heading), ease_fraction(dt, tuning.ease.0));
        let balance = body.pelvis.pos.midpoint(body.head.pos - overhang(avatar, anatomy));
        let balance = balance.with_y(avatar.feet.y);
        let earlier =
            self.balance.replace(balance).filter(|earlier| earlier.distance(balance) < RELOCATED);
        let moved = horizontal(balance - earlier.unwrap_or(balance));
        self.velocity = self.velocity.lerp(moved / dt.max(f32::EPSILON), ease);
        // A partner whose reports have stopped still finishes their step.
        let onward = (self.phases.1 + dt / (2.0 * moves.step_time).max(f32::EPSILON)).fract();
        let cycle = if moves.step_phase == self.phases.0 { onward } else { moves.step_phase };
        self.phases = (moves.step_phase, cycle);
        let posture = anatomy.posture(moves.mode);
        self.is_posed = self.is_posed.lerp(f32::from(posture.is_some()), ease);

        Sided::from_fn(|side| {
            let foot = &mut self.feet[side];
            let sideways = |width: f32| Pose::at(Vec3::X * width * height / 2.0).for_side(side).pos;
            let toe_out =
                Pose::turned(Quat::from_rotation_y(-tuning.toe_out.radians())).for_side(side);
            let home = Pose::new(balance + hips * sideways(tuning.stance.0), hips) * toe_out;
            let phase = (cycle + f32::from(side == Side::Right) / 2.0).rem_euclid(1.0);
            if earlier.is_none() || posture.is_some() {
                (foot.sole, foot.swing) = (home, None);
            }
            let stride = Stride {
                home,
                velocity: self.velocity,
                phase,
                cycle_seconds: 2.0 * moves.step_time,
                height,
            };
            let lift = foot.step(&stride, tuning);

            let hip = body.pelvis * sideways(tuning.hip_width.0);
            if let Some(posture) = posture {
                let rest = if side == Side::Left { posture.left_foot } else { posture.right_foot };
                let wanted = rest.0 - Vec3::Z * (phase * TAU).cos() * posture.stride.0;
                foot.posed =
                    if foot.posed == Vec3::ZERO { wanted } else { foot.posed.lerp(wanted, ease) };
            }
            let posed = hip + hips * foot.posed * height;
            let mut ankle = foot.sole.pos.with_y(avatar.feet.y).lerp(posed, snapped(self.is_posed));
            let ground = floor(ankle.with_y(avatar.feet.y));
            let standing = ground.unwrap_or(avatar.feet.y) + tuning.ankle.0 * height;
            ankle.y = (standing + lift).lerp(posed.y, snapped(self.is_posed));
            ankle.y = if ground.is_some() { ankle.y.max(standing) } else { ankle.y };

            let toe = floor(foot.sole * (Vec3::NEG_Z * tuning.foot.0 * height));
            foot.leg(hip, ankle, toe.or(ground).unwrap_or(avatar.feet.y), height, tuning)
        })
    }
}

/// An easing never quite ends, and a foot that was a little posed would slide.
fn snapped(fraction: f32) -> f32 {
    const MARGIN: f32 = 0.05;
    ((fraction - MARGIN) / (1.0 - MARGIN)).max(0.0)
}

impl Foot {
    /// Returns how far the foot is off the floor.
    fn step(&mut self, stride: &Stride, tuning: &LegTuning) -> f32 {
        let Stride { home, velocity, phase, cycle_seconds, height } = *stride;
        let longest = tuning.longest_stride.0 * height;
        let planted_share =
            (longest / (velocity.length() * cycle_seconds).max(f32::EPSILON)).min(0.5);
        let landing = Pose::new(velocity * cycle_seconds * planted_share / 2.0, home.rot);
        // A partner's cycle may slip back a little between reports. Only a wrap is a footfall.
        if phase < std::mem::replace(&mut self.phase, phase) - 0.5 && self.swing.take().is_some() {
            self.sole = Pose::at(home.pos) * landing;
        }
        let from = Pose::new(horizontal(self.sole.pos - home.pos), self.sole.rot);
        let is_restless = from.pos.distance(landing.pos) > tuning.restless_at.0 * height
            || from.rot.angle_between(home.rot) > tuning.restless_turn.radians();
        // A sudden start does not wait for the cycle, and a step does not begin too late to take.
        let is_its_turn = (planted_share..planted_share.midpoint(1.0)).contains(&phase);
        if self.swing.is_none()
            && ((is_restless && is_its_turn) || from.pos.length() > 0.65 * longest)
        {
            let from = Pose::new(from.pos.clamp_length_max(longest), from.rot);
            self.swing = Some(FootSwing { from, phase });
        }
        let Some(swing) = self.swing else {
            return 0.0;
        };
        let progress =
            ((phase - swing.phase) / (1.0 - swing.phase).max(f32::EPSILON)).clamp(0.0, 1.0);
        self.sole =
            Pose::at(home.pos) * swing.from.lerp(landing, SmoothStepCurve.sample_clamped(progress));
        (progress * PI).sin() * tuning.lift_by_speed.at(velocity.length()) * height
    }

    /// The leg that reaches for `ankle`, with its toe toward the floor at `toe`.
    fn leg(&self, hip: Vec3, mut ankle: Vec3, toe: f32, height: f32, tuning: &LegTuning) -> Limb {
        // A foot at the end of the leg's reach lifts its heel, and does not slide.
        let [thigh, shin] = [tuning.thigh, tuning.shin].map(|share| share.0 * height);
        let hang =
            ((thigh + shin).powi(2) - horizontal(ankle - hip).length_squared()).max(0.0).sqrt();
        ankle.y = ankle.y.max(hip.y - hang).min(ankle.y.max(hip.y));
        let tip = ((toe + tuning.ankle.0 * height - ankle.y)
            / (tuning.foot.0 * height).max(f32::EPSILON))
        .clamp(-0.8, 0.7)
        .asin();

        let swivel = Swivel::new(hip, ankle, thigh, shin);
        let knee = swivel.square((self.sole.rot * Vec3::X).cross(swivel.axis));
        swivel.limb(knee, self.sole.rot * Quat::from_rotation_x(tip))
    }
}
