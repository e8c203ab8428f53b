//! Tells real movement of the head and hands from faults in tracking, once a frame.
//!
//! A pose is never smoothed or held back. Only its velocity is judged, and whatever strikes,
//! throws or moves the body reads that judgement here.

use bevy::prelude::*;
use serde::Deserialize;

use crate::{
    Action, Clock, Controls, Device, Heed, HeedStage, Pose, Side, Sided, TuningApp, tuning_file,
    units::*,
};

tuning_file!(TrackingTuning, "tuning/tracking.ron");

pub fn plugin(app: &mut App) {
    app.add_tuning::<TrackingTuning>()
        .init_resource::<Tracking>()
        .add_systems(Heed, judge_poses.in_set(HeedStage::Tracking));
}

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
struct TrackingTuning {
    acceleration: MetresPerSecondSquared,
    speed_change: Fraction,
    fastest_hand: MetresPerSecond,
    fastest_head: MetresPerSecond,
    fastest_hand_turn: DegreesPerSecond,
    fastest_head_turn: DegreesPerSecond,
    least_jump: (Metres, Degrees),
    settles_in: Seconds,
    longest_dropout: Seconds,
    recentre_within: Seconds,
}

/// All of it is in the play space, and in real time.
#[derive(Resource, Default)]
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
    /// Over the last frame, believed or not.
    measured: Vec3,
    last_believed: Vec3,
    /// Whether the last frame's movement was a jump.
    has_jumped: bool,
    /// Seconds until it has settled, and the same as if the last jump had not been one.
    settling: f32,
    settling_before: f32,
    /// Seconds until a dropout counts as a loss.
    grace: f32,
}

enum Movement {
    Smooth,
    Jump,
    /// The last frame's jump was the sudden start of a real movement.
    JumpWasReal,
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
        (fastest, fastest_turn): (MetresPerSecond, DegreesPerSecond),
        tuning: &TrackingTuning,
    ) -> Movement {
        let earlier = self.pose.filter(|_| self.is_tracked);
        let (measured_before, had_jumped) = (self.measured, self.has_jumped);
        (self.velocity, self.spin, self.measured, self.has_jumped) = default();
        (self.settling, self.settling_before) = (self.settling - dt, self.settling_before - dt);
        self.is_tracked = pose.is_some();
        self.grace = if self.is_tracked { tuning.longest_dropout.0 } else { self.grace - dt };
        let Some(pose) = pose else {
            return Movement::Smooth;
        };
        let is_first = self.pose.replace(pose).is_none();
        let Some(earlier) = earlier else {
            self.last_believed = Vec3::ZERO;
            return if is_first { Movement::Smooth } else { self.jump(tuning) };
        };

        let (travel, turn) = (pose.pos - earlier.pos, pose.rot * earlier.rot.inverse());
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
        let is_turn_real = turn.length() < fastest_turn.0.to_radians() * dt;
        if is_turn_real {
            self.spin = turn / dt;
        }
        let velocity = (travel.length() < fastest.0 * dt).then(|| travel / dt);
        let follows = |before: Vec3| {
            let allowed = tuning.acceleration.0 * dt + tuning.speed_change.0 * before.length();
            velocity.is_some_and(|velocity| velocity.distance(before) <= allowed)
        };
        let has_ordinary_start = follows(Vec3::ZERO) || follows(self.last_believed);
        self.velocity = velocity.filter(|_| has_ordinary_start || follows(measured_before));
        self.measured = velocity.unwrap_or_default();
        let unexplained = travel - self.velocity.unwrap_or(self.last_believed) * dt;
        self.last_believed = self.velocity.unwrap_or(self.last_believed);

        let (least_travel, least_turn) = tuning.least_jump;
        if unexplained.length() > least_travel.0
            || (!is_turn_real && turn.length() > least_turn.radians())
        {
            self.jump(tuning)
        } else if had_jumped && self.velocity.is_some() && !has_ordinary_start {
            self.settling = self.settling_before;
            Movement::JumpWasReal
        } else {
            Movement::Smooth
        }
    }

    fn jump(&mut self, tuning: &TrackingTuning) -> Movement {
        self.settling_before = std::mem::replace(&mut self.settling, tuning.settles_in.0);
        self.has_jumped = true;
        Movement::Jump
    }
}

fn judge_poses(
    (clock, tuning): (Res<Clock>, Res<TrackingTuning>),
    mut controls: ResMut<Controls>,
    mut tracking: ResMut<Tracking>,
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
    let limits = (tuning.fastest_head, tuning.fastest_head_turn);
    let movement = tracking.head.update(Some(head), dt, limits, &tuning);
    // A mouse turns the head as suddenly as it likes.
    let is_jump = matches!(movement, Movement::Jump) && controls.device == Device::Headset;
    if is_jump || has_recentred {
        tracking.head_jumps.push((0.0, earlier.level() * head.level().inverse()));
    } else if matches!(movement, Movement::JumpWasReal) {
        tracking.head_jumps.pop();
    }

    let limits = (tuning.fastest_hand, tuning.fastest_hand_turn);
    for side in Side::BOTH {
        let (hand, track) = (&mut controls.hands[side], &mut tracking.hands[side]);
        track.update(hand.tracked.then_some(hand.pose), dt, limits, &tuning);
        hand.pose = track.pose.unwrap_or(hand.pose);
    }
}
