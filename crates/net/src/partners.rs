//! Draws other players a little in the past, between two of their reports.

use bevy::prelude::*;
use parapet_core::{Avatar, Custody, GunParts, Id, Pose, Side};

use crate::{
    client::Pace,
    playback::{Playhead, Samples},
    report::Report,
};

/// Seconds in the past: three reports, so that one may be lost and one late.
const DELAY: f64 = 0.1;

#[derive(Component, Default)]
#[require(Avatar)]
pub struct Partner {
    reports: Samples<Report>,
    playhead: Playhead,
}

impl Partner {
    pub fn receive(&mut self, report: Report) {
        self.reports.insert(report.time, report);
    }

    fn play(&mut self, dt: f64) -> Option<(&Report, &Report, f32)> {
        let time = self.playhead.advance(dt, self.reports.newest()?.0 - DELAY);
        self.reports.around(time)
    }
}

pub fn draw_partners(
    pace: Res<Pace>,
    mut partners: Query<(&Id, &mut Partner, &mut Avatar)>,
    mut items: Query<(&Id, &Custody, &mut Pose, Option<&mut GunParts>)>,
) {
    for (player, mut partner, mut avatar) in &mut partners {
        let Some((from, to, fraction)) = partner.play(pace.dt) else {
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
