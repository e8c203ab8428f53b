//! Moves the body by its velocity. The capsule floats a step's height above the feet and
//! slides along walls, while rays find the floor, so steps and seams never catch it.

use bevy::prelude::*;
use parapet_core::{Body, Clock, Cue, CueKind, Mode, Origin, Solids, Velocity, horizontal};

use crate::tuning::MovementTuning;

/// Metres within which feet count as on a floor.
const TOUCHING: f32 = 0.005;

#[derive(Resource, Default)]
pub struct Footing {
    /// Of the floor under the feet.
    normal: Option<Vec3>,
    velocity_at_start: Vec3,
}

/// Travel uses the mean of this and the final velocity, which is exact under steady
/// acceleration at any frame rate.
pub fn note_velocity(velocity: Single<&Velocity>, mut footing: ResMut<Footing>) {
    footing.velocity_at_start = ***velocity;
}

pub fn travel(
    clock: Res<Clock>,
    tuning: Res<MovementTuning>,
    solids: Solids,
    mut footing: ResMut<Footing>,
    player: Single<(&mut Body, &mut Origin, &mut Velocity, &mut Mode)>,
    mut cues: MessageWriter<Cue>,
) {
    let (mut body, mut origin, mut velocity, mut mode) = player.into_inner();
    let is_walking = *mode == Mode::Ground && velocity.y <= 0.0;
    let mut travel = footing.velocity_at_start.midpoint(**velocity) * clock.dt;
    if let Some(floor) = footing.normal.filter(|_| is_walking) {
        travel.y = -horizontal(travel).dot(floor) / floor.y;
    }
    let (capsule, centre) = body.capsule();
    let made = solids.slide(&capsule, centre, travel, |normal| {
        // The capsule's round foot must not ride up what is too high to step on.
        let normal = match is_walking && normal.y > 0.0 {
            true => horizontal(normal).normalize_or(normal),
            false => normal,
        };
        let into = velocity.dot(normal).min(0.0);
        **velocity -= normal * into;
        normal
    });
    let height_before = body.feet.y;
    body.feet += made;
    origin.pos += horizontal(made);

    let reach = if is_walking { body.step_height } else { TOUCHING };
    let floor = find_floor(&solids, &body, reach, tuning.steepest_floor.radians().cos())
        .filter(|&(height, _)| velocity.y <= 0.0 || height > body.feet.y + TOUCHING);
    footing.normal = floor.map(|(_, normal)| normal);
    let Some((height, _)) = floor else {
        *mode = Mode::Air;
        return;
    };
    body.step_lag += match is_walking {
        true => body.feet.y - height,
        false => (height_before.max(body.feet.y) - height).min(0.0),
    };
    body.feet.y = height;
    if velocity.y <= 0.0 {
        if *mode == Mode::Air {
            cues.write(Cue::at(CueKind::Land, body.feet));
        }
        velocity.y = 0.0;
        *mode = Mode::Ground;
    }
}

/// The height and normal of a floor between the capsule and `reach` below the feet. One under
/// the body's middle is preferred, and failing that an edge under its rim holds it up.
fn find_floor(solids: &Solids, body: &Body, reach: f32, least_upness: f32) -> Option<(f32, Vec3)> {
    const RIM: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    const RIM_SHARE: f32 = 0.7;
    let probe = |offset: Vec3| {
        let from = body.feet + offset + Vec3::Y * body.step_height;
        let contact = solids.ray(from, Vec3::NEG_Y * (body.step_height + reach))?;
        let is_floor = contact.distance > 0.0 && contact.normal.y >= least_upness;
        is_floor.then_some((from.y - contact.distance, contact.normal))
    };
    probe(Vec3::ZERO).or_else(|| {
        (RIM.iter().filter_map(|&way| probe(way * body.radius * RIM_SHARE)))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    })
}
