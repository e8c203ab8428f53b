//! Trip beams, which ring when any part of a player crosses them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    damage::HitBoxes,
    evidence::Reason,
    guard::{Alert, Noise, NoiseKind},
    id::Id,
    math::Pose,
    physics::Solids,
    security::{Beam, Power, Report, ReportKind},
    time::Clock,
};

use crate::tuning::SecurityTuning;

/// Metres between the places at which a moving body is tried, which is less than a shin is wide.
const STRIDE: f32 = 0.08;
/// Metres in one step beyond which a player was put there, and did not go there.
const RELOCATED: f32 = 3.0;
/// Metres from a player's feet to any part of them.
const BODY_REACH: f32 = 2.5;

/// Seconds until it can ring again.
#[derive(Component, Default)]
pub struct Tripped(f32);

pub fn trip(
    (clock, tuning, boxes, solids): (Res<Clock>, Res<SecurityTuning>, Res<HitBoxes>, Solids),
    players: Query<(&Id, &Avatar)>,
    mut beams: Query<(&Id, &Beam, &Pose, &Power, &mut Tripped)>,
    (mut reports, mut noises): (MessageWriter<Report>, MessageWriter<Noise>),
    mut verdicts: MessageWriter<Verdict>,
    // Where each player stood when the hit boxes were placed.
    mut places: Local<BTreeMap<Id, Vec3>>,
) {
    let earlier = std::mem::take(&mut *places);
    places.extend(players.iter().map(|(&id, it)| (id, it.feet)));
    for (&by, beam, &Pose { pos: from, .. }, power, mut tripped) in &mut beams {
        tripped.0 -= clock.dt;
        let crosses = |&(player, &feet): &(&Id, &Vec3)| {
            let moved = feet - *earlier.get(player).unwrap_or(&feet);
            let gap = Segment3d::new(from, beam.to).closest_point(feet).distance(feet);
            if moved.length() > RELOCATED || gap > BODY_REACH + moved.length() {
                return false;
            }
            let wall = solids.opaque_ray(from, beam.to - from).map_or(f32::MAX, |it| it.distance);
            let (travel, tries) = (
                (beam.to - from).clamp_length_max(wall),
                (moved.length() / STRIDE).ceil().max(1.0),
            );
            (0..tries as u8).any(|nth| {
                let start = from - moved * f32::from(nth) / tries;
                boxes.first(start, travel, 0.0, |part| part.owner == *player).is_some()
            })
        };
        if power.is_on
            && tripped.0 <= 0.0
            && let Some((&player, &place)) = places.iter().find(crosses)
        {
            tripped.0 = tuning.beam.rests_for.0;
            reports.write(Report { kind: ReportKind::Intruder, place });
            noises.write(Noise {
                kind: NoiseKind::Commotion,
                pos: place,
                range: tuning.beam.noise.0,
            });
            let (alert, reason) = (Alert::Fighting, Reason::Beam);
            verdicts.write(Verdict::Noticed { by, pos: from, alert, reason, player: Some(player) });
        }
    }
}
