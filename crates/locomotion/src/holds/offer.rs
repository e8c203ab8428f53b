//! Offers each empty hand the nearest hold.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    courier::Body,
    grip::{Gaze, Grips, Seeker},
    level::Outlines,
    physics::Solids,
};

use super::find::HoldFinder;
use crate::{climbing::ClimbingTuning, footing::Footing, tuning::MovementTuning};

/// Along a line of sight.
const MOST_PROBES: usize = 16;

pub fn offer_holds(
    (tuning, movement, outlines): (Res<ClimbingTuning>, Res<MovementTuning>, Res<Outlines>),
    solids: Solids,
    mut couriers: Query<(&mut Grips, &Body, &Footing, &Mode)>,
) {
    let finder = HoldFinder::new(&outlines, &tuning, &movement);
    for (mut grips, body, footing, _) in couriers.iter_mut().filter(|it| *it.3 != Mode::Down) {
        let is_standing = footing.floor.is_some();
        for seeker in &mut grips.seekers {
            let (points, reach) = probes(seeker, &tuning, movement.ledge.hand_reach.0);
            let places =
                points.into_iter().flat_map(|point| finder.near(point, reach, body.neck()));
            for place in places {
                let height = place.hold.point.y - body.feet.y;
                let is_low = is_standing && height < movement.ledge.lowest_grip.0;
                // A player who looks at a kerb or a desk does not mean to hang from it.
                if height < body.step_height || is_low && seeker.gaze.is_some() {
                    continue;
                }
                let least_cone =
                    tuning.gaze_margin.0.atan2(place.hold.point.distance(seeker.pos()));
                let gaze = seeker.gaze.map(|it| Gaze { cone: it.cone.max(least_cone), ..it });
                if let Some(rank) =
                    (Seeker { gaze, ..*seeker }).rank(place.hold.point, reach, &solids)
                {
                    let handicap =
                        if is_standing { tuning.handicap.standing } else { tuning.handicap.aloft };
                    let target = place.target(seeker.side, seeker.hand.rot);
                    let caught_within = if is_low { 0.0 } else { tuning.caught_within.0 };
                    seeker.offer_catch(target, rank + handicap.0, caught_within);
                }
            }
        }
    }
}

/// The points to look round, and how far round each.
fn probes(seeker: &Seeker, tuning: &ClimbingTuning, hand_reach: f32) -> (Vec<Vec3>, f32) {
    let (Some(gaze), spacing) = (seeker.gaze, tuning.gaze_spacing.0) else {
        return (vec![seeker.hand.pos], hand_reach);
    };
    let distances =
        (1..=MOST_PROBES).map(|nth| nth as f32 * spacing).take_while(|it| *it < gaze.range);
    (distances.map(|it| gaze.eyes * (Vec3::NEG_Z * it)).collect(), spacing)
}
