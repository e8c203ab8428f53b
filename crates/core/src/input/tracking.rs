//! Tells real movement of the head and hands from faults in tracking, once a frame.
//!
//! A pose is never smoothed or held back. Only its velocity is judged, and whatever strikes,
//! throws or moves the body reads that judgement here.

use bevy::prelude::*;
use serde::Deserialize;

use super::{
    controls::{Action, Controls, Device},
    state::Input,
};
use crate::{
    curve::Curve,
    math::{Pose, Side, Sided},
    time::Clock,
    tuning_file,
    units::*,
};

tuning_file!(TrackingTuning, "tuning/tracking.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackingTuning {
    hands: Limits,
    head: Limits,
    speed_share: Fraction,
    sudden_start: Seconds,
    keeps_speed: Fraction,
    acceleration: MetresPerSecondSquared,
    least_jump: (Metres, Degrees),
    settles_in: Seconds,
    longest_dropout: Seconds,
    recentre_within: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Limits {
    speed_change: Curve<Seconds, MetresPerSecond>,
    spin_change: DegreesPerSecond,
    fastest: MetresPerSecond,
}

/// All of it is in the play space, and in real time.
#[derive(Component, Default)]
pub struct Tracking {
    pub head: Track,
    pub hands: Sided<Track>,
    /// The head's recent jumps: each one's age, and the level motion that undoes it.
    head_jumps: Vec<(f32, Pose)>,
    was_recentring: bool,
}

/// What is known of the head, or of one hand.
#[derive(Default)]
pub struct Track {
    /// Over this frame. None unless that movement is believed.
    pub velocity: Option<Vec3>,
    /// Radians a second, over this frame. Zero unless that turn is believed.
    pub spin: Vec3,
    /// The last pose that was tracked.
    pose: Option<Pose>,
    is_tracked: bool,
    last_believed: Vec3,
    /// Over the last frame, believed or not.
    last_spin: Vec3,
    sudden: Option<SuddenStart>,
    /// Seconds until it has settled.
    settling: f32,
    /// Seconds until a dropout counts as a loss.
    grace: f32,
}

/// A movement that began too suddenly to be believed yet.
struct SuddenStart {
    velocity: Vec3,
    seconds: f32,
    /// How many of its frames have counted as jumps, and `settling` without them.
    jumps: usize,
    settling: f32,
}

enum Movement {
    Smooth,
    Jump,
    /// That many of the latest jumps were the sudden start of a real movement.
    JumpsWereReal(usize),
}

impl Tracking {
    /// The level motion that undoes the head's recent jumps, if it has made any.
    pub fn undo_head_jumps(&self) -> Option<Pose> {
        self.head_jumps.iter().map(|&(_, undo)| undo).reduce(|earlier, later| earlier * later)
    }
}

impl Track {
    /// Tracked, and not just after a jump, which may yet turn out to be a blip.
    pub fn is_settled(&self) -> bool {
        self.is_tracked && self.settling <= 0.0
    }

    /// Tracked, or lost only a moment ago.
    pub fn is_present(&self) -> bool {
        self.is_tracked || self.grace > 0.0
    }

    fn update(
        &mut self,
        pose: Option<Pose>,
        dt: f32,
        limits: &Limits,
        tuning: &TrackingTuning,
    ) -> Movement {
        let (earlier, sudden) = (self.pose.filter(|_| self.is_tracked), self.sudden.take());
        (self.velocity, self.spin, self.is_tracked) = (None, Vec3::ZERO, pose.is_some());
        self.settling -= dt;
        self.grace = if self.is_tracked { tuning.longest_dropout.0 } else { self.grace - dt };
        let Some(pose) = pose else {
            return Movement::Smooth;
        };
        let is_first = self.pose.replace(pose).is_none();
        let Some(earlier) = earlier else {
            self.last_believed = Vec3::ZERO;
            return if is_first { Movement::Smooth } else { self.jump(tuning) };
        };

        let travel = pose.pos - earlier.pos;
        let velocity = (travel.length() < limits.fastest.0 * dt).then(|| travel / dt);
        let confirmed =
            velocity.and_then(|it| self.filter_velocity(it, sudden, dt, limits, tuning));
        let (least_travel, least_turn) = tuning.least_jump;
        let false_turn = self.filter_turn(pose.rot * earlier.rot.inverse(), dt, limits);
        if false_turn > least_turn.radians()
            || (travel - self.last_believed * dt).length() > least_travel.0
        {
            return self.jump(tuning);
        }
        confirmed.map_or(Movement::Smooth, Movement::JumpsWereReal)
    }

    /// If it bears out a sudden start, returns how many jumps that had been taken for.
    fn filter_velocity(
        &mut self,
        velocity: Vec3,
        sudden: Option<SuddenStart>,
        dt: f32,
        limits: &Limits,
        tuning: &TrackingTuning,
    ) -> Option<usize> {
        let is_near = |before: Vec3, change: f32| {
            velocity.distance(before) <= change + tuning.speed_share.0 * before.length()
        };
        let sudden = sudden.filter(|start| {
            is_near(start.velocity, tuning.acceleration.0 * dt)
                && velocity.dot(start.velocity)
                    > tuning.keeps_speed.0 * start.velocity.length_squared()
        });
        let change = limits.speed_change.at(dt);
        let is_ordinary = is_near(Vec3::ZERO, change) || is_near(self.last_believed, change);
        if !is_ordinary && sudden.as_ref().is_none_or(|it| it.seconds + dt < tuning.sudden_start.0)
        {
            let (seconds, jumps, settling) = sudden
                .map_or((0.0, 0, self.settling), |it| (it.seconds, it.jumps, it.settling - dt));
            self.sudden = Some(SuddenStart { velocity, seconds: seconds + dt, jumps, settling });
            return None;
        }
        (self.velocity, self.last_believed) = (Some(velocity), velocity);
        let start = sudden?;
        self.settling = start.settling - dt;
        Some(start.jumps)
    }

    /// Returns the radians of the turn, if it is not believed.
    fn filter_turn(&mut self, turn: Quat, dt: f32, limits: &Limits) -> f32 {
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
        let spin = if dt > 0.0 { turn / dt } else { Vec3::ZERO };
        let change = spin.length().min(spin.distance(std::mem::replace(&mut self.last_spin, spin)));
        if dt > 0.0 && change < limits.spin_change.0.to_radians() {
            self.spin = spin;
            return 0.0;
        }
        turn.length()
    }

    fn jump(&mut self, tuning: &TrackingTuning) -> Movement {
        self.settling = tuning.settles_in.0;
        self.sudden.iter_mut().for_each(|start| start.jumps += 1);
        Movement::Jump
    }
}

pub fn filter_tracking(
    (clock, tuning): (Res<Clock>, Res<TrackingTuning>),
    mut couriers: Query<(&mut Tracking, &mut Input)>,
) {
    for (mut tracking, mut input) in &mut couriers {
        filter(&mut tracking, &mut input, &clock, &tuning);
    }
}

fn filter(
    tracking: &mut Tracking,
    controls: &mut Controls,
    clock: &Clock,
    tuning: &TrackingTuning,
) {
    let is_recentring = controls.held.contains(&Action::Recentre);
    let was_recentring = std::mem::replace(&mut tracking.was_recentring, is_recentring);
    let has_recentred = is_recentring && !was_recentring;
    // The play space itself may have moved, so nothing in this frame is a movement.
    let dt = if has_recentred { 0.0 } else { clock.frame_seconds };

    // A recentre has used them up.
    let longest = if was_recentring { 0.0 } else { tuning.recentre_within.0 };
    tracking.head_jumps.retain_mut(|(age, _)| {
        *age += clock.frame_seconds;
        *age < longest
    });
    let (head, earlier) = (controls.head, tracking.head.pose.unwrap_or(Controls::default().head));
    let movement = tracking.head.update(Some(head), dt, &tuning.head, tuning);
    // A mouse turns the head as suddenly as it likes.
    let is_jump = matches!(movement, Movement::Jump) && controls.device == Device::Headset;
    if is_jump || has_recentred {
        tracking.head_jumps.push((0.0, earlier.level() * head.level().inverse()));
    } else if let Movement::JumpsWereReal(count) = movement {
        let false_jumps = tracking.head_jumps.len().saturating_sub(count);
        tracking.head_jumps.truncate(false_jumps);
    }

    for side in Side::BOTH {
        let (hand, track) = (&mut controls.hands[side], &mut tracking.hands[side]);
        track.update(hand.tracked.then_some(hand.pose), dt, &tuning.hands, tuning);
        hand.pose = track.pose.unwrap_or(hand.pose);
    }
}
