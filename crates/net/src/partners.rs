//! Draws other players a little in the past, between two of their reports.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{Avatar, Custody, GunParts, Id, Pose, Side, ease_fraction};

use crate::{Connection, report::Report};

/// Seconds in the past: three reports, so that one may be lost and one late.
pub const DELAY: f64 = 0.1;
/// Seconds over which playback drifts back to that delay.
const CATCH_UP: f32 = 0.5;
/// Seconds of error at which it jumps there instead.
const MOST_DRIFT: f64 = 0.5;
const MOST_REPORTS: usize = 64;

#[derive(Component, Default)]
#[require(Avatar)]
pub struct Partner {
    /// Oldest first.
    reports: VecDeque<Report>,
    /// On the partner's clock.
    playback: f64,
}

impl Partner {
    pub fn receive(&mut self, report: Report) {
        if self.reports.back().is_none_or(|last| last.time < report.time) {
            self.reports.push_back(report);
        }
        if self.reports.len() > MOST_REPORTS {
            self.reports.pop_front();
        }
    }

    /// The reports on either side of the moment to draw, and how far it is between them.
    fn play(&mut self, dt: f64) -> Option<(&Report, &Report, f32)> {
        self.playback += dt;
        let error = self.reports.back()?.time - DELAY - self.playback;
        let share = if error.abs() > MOST_DRIFT { 1.0 } else { ease_fraction(dt as f32, CATCH_UP) };
        self.playback += error * f64::from(share);
        while self.reports.get(1).is_some_and(|next| next.time <= self.playback) {
            self.reports.pop_front();
        }
        let from = self.reports.front()?;
        let to = self.reports.get(1).unwrap_or(from);
        let fraction = (self.playback - from.time) / (to.time - from.time).max(f64::EPSILON);
        Some((from, to, fraction.clamp(0.0, 1.0) as f32))
    }
}

pub fn draw_partners(
    connection: Res<Connection>,
    mut partners: Query<(&Id, &mut Partner, &mut Avatar)>,
    mut items: Query<(&Id, &Custody, &mut Pose, Option<&mut GunParts>)>,
    mut earlier: Local<f64>,
) {
    let dt = connection.seconds_open() - *earlier;
    *earlier += dt;
    for (player, mut partner, mut avatar) in &mut partners {
        let Some((from, to, fraction)) = partner.play(dt) else {
            continue;
        };
        let before = from.avatar();
        *avatar = to.avatar();
        avatar.feet = before.feet.lerp(avatar.feet, fraction);
        avatar.head = before.head.lerp(avatar.head, fraction);
        let onward = |from: f32, to: f32, whole: f32| {
            from + ((to - from + whole / 2.0).rem_euclid(whole) - whole / 2.0) * fraction
        };
        avatar.heading = onward(before.heading, avatar.heading, std::f32::consts::TAU);
        avatar.moves.step_phase = onward(before.moves.step_phase, avatar.moves.step_phase, 1.0);
        if let (Some(from), Some(to)) = (before.moves.wings, &mut avatar.moves.wings) {
            *to = from.slerp(*to, fraction);
        }
        for side in Side::BOTH {
            avatar.hands[side].pose =
                before.hands[side].pose.lerp(avatar.hands[side].pose, fraction);
        }
        for (&id, custody, mut pose, parts) in &mut items {
            let is_theirs = custody.owner() == Some(player.maker());
            let Some((after, reported)) = to.item(id).filter(|_| is_theirs) else {
                continue;
            };
            *pose = from.item(id).map_or(after, |(before, _)| before.lerp(after, fraction));
            if let Some(mut parts) = parts {
                *parts = reported;
            }
        }
    }
}
