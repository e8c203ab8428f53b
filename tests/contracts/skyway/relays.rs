//! Switching off each relay of `skyway`, unseen or by force.

use crate::prelude::*;

const GARDEN_CONSOLE: Vec3 = at(-236.0, 0.0, -235.7);
const WEST_TWIN: Vec3 = at(218.0, 0.0, -236.6);
const EAST_TWIN: Vec3 = at(292.0, 0.0, -236.6);
const DISHES_CONSOLE: Vec3 = at(235.3, 0.0, 234.0);
const SPIRE_CONSOLE: Vec3 = at(-16.0, 44.0, -12.7);

/// Until a patrol is walking away from its post that way, and is that many metres along.
async fn let_patrol_leave(pilot: &mut Pilot, post: Vec3, way: Vec3, metres: f32) -> Outcome {
    let spot = post + way * (metres + 1.0);
    let has_left = |pilot: &Pilot| {
        pilot.living_guards().iter().any(|guard| {
            guard.kind == "patrol"
                && (guard.pos.y - post.y).abs() < 1.0
                && guard.pos.xz().distance(spot.xz()) < 1.0
                && pilot.degrees_turned_from(guard.id, post).unwrap() > 135.0
        })
    };
    pilot.until(&format!("a patrol leaves {post}"), has_left).await
}

pub async fn steal_through_garden(pilot: &mut Pilot) -> Outcome {
    pilot.walk(&[at(-242.0, 0.0, -208.0)]).await?;
    pilot.sneak(&[at(-242.0, 0.0, -232.0)]).await?;
    let_patrol_leave(pilot, at(-232.0, 0.0, -232.0), Vec3::X, 1.0).await?;
    pilot.walk(&[at(-241.0, 0.0, -235.5), GARDEN_CONSOLE]).await?;
    pilot.work().await?;
    let way_out = [
        at(-239.0, 0.0, -236.5),
        at(-239.0, 0.0, -242.5),
        at(-207.0, 0.0, -242.5),
        at(-205.0, 0.0, -235.0),
    ];
    pilot.walk(&way_out).await
}

pub async fn steal_through_works(pilot: &mut Pilot) -> Outcome {
    pilot.walk(&[at(208.5, 0.0, -231.0)]).await?;
    let_patrol_leave(pilot, at(219.0, 0.0, -231.0), Vec3::Z, 3.0).await?;
    pilot.walk(&[at(209.5, 0.0, -235.5), WEST_TWIN]).await?;
    pilot.work().await?;
    pilot.go_through(&[at(226.0, 0.0, -236.0), at(274.0, 0.0, -236.0)]).await?;
    pilot.walk(&[EAST_TWIN]).await?;
    pilot.work().await?;
    pilot.walk(&[at(282.0, 0.0, -236.0)]).await?;
    pilot.go_through(&[at(246.0, 0.2, -236.0)]).await?;
    pilot.walk(&[at(241.0, 0.0, -235.0), at(241.0, 0.0, -206.0), at(235.0, 0.2, -201.0)]).await
}

pub async fn steal_through_dishes(pilot: &mut Pilot) -> Outcome {
    pilot.walk(&[at(242.0, 0.0, 208.0), at(242.0, 0.0, 230.0)]).await?;
    let_patrol_leave(pilot, at(235.0, 0.0, 228.0), Vec3::NEG_X, 1.0).await?;
    pilot.walk(&[at(241.0, 0.0, 234.0), DISHES_CONSOLE]).await?;
    pilot.work().await?;
    let way_out = [
        at(241.0, 0.0, 234.0),
        at(242.0, 0.0, 230.0),
        at(242.0, 0.0, 208.0),
        at(216.0, 0.0, 208.0),
        at(207.0, 0.2, 207.0),
    ];
    pilot.walk(&way_out).await
}

pub async fn steal_through_spire(pilot: &mut Pilot) -> Outcome {
    pilot.walk(&[at(4.0, 44.0, -18.5), at(-11.0, 44.0, -18.5)]).await?;
    let_patrol_leave(pilot, at(-11.0, 44.0, -11.0), Vec3::X, 3.0).await?;
    pilot.walk(&[at(-13.4, 44.0, -17.0), at(-13.4, 44.0, -13.0), SPIRE_CONSOLE]).await?;
    pilot.work().await?;
    let way_out = [
        at(-13.4, 44.0, -13.0),
        at(-13.4, 44.0, -17.0),
        at(-11.0, 44.0, -18.5),
        at(5.0, 44.0, -18.5),
        at(5.0, 44.0, 7.0),
    ];
    pilot.walk(&way_out).await
}

pub async fn storm_garden(pilot: &mut Pilot) -> Outcome {
    pilot.raid(RANGE, &[at(-214.5, 0.0, -208.0), at(-214.0, 0.0, -216.0)]).await?;
    pilot.raid(RANGE, &[at(-219.0, 0.0, -219.0), at(-218.0, 0.0, -230.0)]).await?;
    pilot.raid(RANGE, &[at(-232.0, 0.0, -232.0), GARDEN_CONSOLE]).await?;
    pilot.work().await?;
    let way_out = [
        at(-232.0, 0.0, -232.0),
        at(-214.0, 0.0, -229.5),
        at(-213.0, 0.0, -224.6),
        at(-207.0, 0.0, -224.6),
    ];
    pilot.go(&way_out).await
}

pub async fn storm_works(pilot: &mut Pilot) -> Outcome {
    pilot.raid(RANGE, &[at(208.5, 0.0, -235.5), WEST_TWIN]).await?;
    pilot.raid(RANGE, &[at(226.0, 0.0, -236.0), EAST_TWIN]).await?;
    pilot.work().await?;
    pilot.go(&[at(226.0, 0.0, -236.0), WEST_TWIN]).await?;
    pilot.work().await?;
    pilot.go_through(&[at(218.0, 0.0, -205.0)]).await
}

pub async fn storm_dishes(pilot: &mut Pilot) -> Outcome {
    pilot.raid(RANGE, &[at(242.0, 0.0, 208.0), at(242.0, 0.0, 221.5)]).await?;
    pilot.raid(RANGE, &[at(236.0, 0.0, 221.5), at(236.0, 0.0, 229.0), DISHES_CONSOLE]).await?;
    pilot.work().await?;
    pilot.raid(RANGE, &[at(235.0, 0.0, 228.0), at(215.0, 0.0, 228.0)]).await?;
    pilot.go(&[at(215.0, 0.0, 212.0), at(207.0, 0.2, 207.0)]).await
}

pub async fn storm_spire(pilot: &mut Pilot) -> Outcome {
    pilot.raid(RANGE, &[at(4.0, 44.0, 6.0), at(-14.0, 44.0, 5.0), SPIRE_CONSOLE]).await?;
    pilot.work().await?;
    pilot.go(&[at(-14.0, 44.0, 4.0)]).await
}
