//! The stages that the routes over `rooftops` are made of.

use crate::prelude::*;

const WEST_CONSOLE: Vec3 = at(-60.0, 2.0, -234.3);
const EAST_CONSOLE: Vec3 = at(63.0, 6.0, -234.3);
const HELIPAD: Vec3 = at(170.0, -5.8, -280.0);

pub async fn take_gun(pilot: &mut Pilot, kind: &str, along_rack: f32) -> Outcome {
    pilot.go(&[at(-2.0, 0.0, -2.0)]).await?;
    pilot.walk(&[at(-4.9, 0.0, along_rack)]).await?;
    pilot.take(kind).await
}

pub async fn run_north(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(0.0, 0.0, -10.0)]).await?;
    pilot.jump(at(0.0, 0.0, -27.5), Landing::running(at(-0.5, -2.0, -38.0))).await?;
    pilot.slide(at(-0.7, -2.0, -40.5), at(-1.5, -2.0, -44.5)).await?;
    pilot.jump(at(-3.0, -2.0, -53.5), at(-6.0, -3.0, -62.0)).await?;
    pilot.go(&[at(-8.0, -3.0, -63.0)]).await?;
    let wall = [at(-9.0, 0.0, -76.0), at(-9.0, 0.0, -91.0)];
    pilot.wall_run(at(-8.2, -3.0, -76.5), wall, at(-7.0, -4.0, -97.0)).await?;
    pilot.raid(RANGE, &[at(-17.0, -4.0, -99.0), at(-17.0, -4.0, -126.0)]).await?;
    pilot.raid(RANGE, &[at(-17.0, -4.0, -150.0), at(-12.0, -4.0, -156.0)]).await?;
    pilot.climb(at(-12.0, -0.5, -160.0)).await?;
    pilot.go(&[at(-8.0, -0.5, -171.0)]).await?;
    pilot.climb(at(-8.0, 3.0, -174.0)).await?;
    pilot.jump(at(-8.0, 3.0, -195.5), at(-6.0, 2.0, -208.0)).await
}

pub async fn swing_north(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(-2.0, 0.0, -12.0), at(-23.0, 0.0, -12.0)]).await?;
    pilot.reel(at(-36.5, 17.0, -12.0), at(-39.0, 12.0, -12.0)).await?;
    for (roof, z) in [(12.0, 0.0), (10.0, -56.0), (8.0, -112.0)] {
        pilot.go(&[at(-47.0, roof, z - 8.0)]).await?;
        let (edge, jib) = (at(-47.0, roof, z - 21.5), at(-46.97, roof + 22.0, z - 36.73));
        pilot.swing(edge, &[jib], at(-47.0, roof - 2.0, z - 57.0), None).await?;
    }
    pilot.go(&[at(-45.0, 6.0, -179.0)]).await?;
    let jib = at(-29.25, 28.0, -195.58);
    pilot.swing(at(-34.6, 6.0, -189.4), &[jib], at(-12.0, 2.0, -208.0), None).await
}

pub async fn glide_north(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(10.0, 0.0, -3.0), at(19.0, 0.0, -8.0), at(41.0, 0.0, -8.0)]).await?;
    for step in [at(44.5, 7.0, -8.0), at(50.5, 14.0, -8.0), at(56.5, 21.0, -8.0)] {
        pilot.hover_up(step).await?;
    }
    pilot.go(&[at(63.0, 21.0, -10.0)]).await?;
    let rings = [at(56.0, 18.0, -60.0), at(40.0, 15.0, -125.0)];
    pilot.glide(at(61.5, 21.0, -23.5), &rings, at(6.0, 2.0, -210.0)).await
}

/// Until the guard has just turned away from the pilot, at that end of their patrol.
async fn wait_for_back(pilot: &mut Pilot, guard: Id, near: Vec3) -> Outcome {
    let is_leaving = |pilot: &Pilot| {
        pilot.guard(guard).unwrap().pos.distance(near) < 3.0
            && pilot.degrees_turned_from(guard, pilot.pos()).unwrap() > BACK_TURNED
    };
    pilot.until("the guard's back is turned", is_leaving).await
}

pub async fn open_west_switch(pilot: &mut Pilot) -> Outcome {
    let patrol = pilot.guard_near(at(-50.0, 2.0, -214.0))?;
    pilot.go(&[at(0.0, 2.0, -224.0), at(-16.0, 2.0, -224.0)]).await?;
    wait_for_back(pilot, patrol, at(-46.0, 2.0, -214.0)).await?;
    pilot.walk(&[at(-36.5, 2.0, -224.0), at(-40.0, 2.0, -233.0), at(-54.0, 2.0, -233.0)]).await?;
    pilot.sneak(&[WEST_CONSOLE]).await?;
    pilot.work().await?;
    pilot.sneak(&[at(-55.0, 2.0, -233.0)]).await?;
    pilot.walk(&[at(-40.0, 2.0, -233.0), at(-36.5, 2.0, -224.0), at(-30.0, 2.0, -224.0)]).await
}

pub async fn open_east_switch(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(0.0, 2.0, -224.0), at(30.0, 2.0, -224.0)]).await?;
    pilot.walk(&[at(36.5, 2.0, -224.0), at(43.0, 2.0, -235.0)]).await?;
    pilot.climb(at(46.0, 6.0, -235.0)).await?;
    pilot.walk(&[at(58.0, 6.0, -233.0)]).await?;
    pilot.sneak(&[EAST_CONSOLE]).await?;
    pilot.work().await?;
    pilot.sneak(&[at(59.0, 6.0, -233.0)]).await?;
    pilot.walk(&[at(47.0, 6.0, -235.0)]).await?;
    pilot.drop_down(at(45.0, 6.0, -235.0), at(42.5, 2.0, -235.0)).await?;
    pilot.walk(&[at(36.5, 2.0, -224.0), at(30.0, 2.0, -224.0)]).await
}

/// Until the one who circles the vault has turned the corner behind it.
async fn wait_for_patrol(pilot: &mut Pilot) -> Outcome {
    let corner = at(-4.0, 6.0, -292.0);
    let is_there =
        |pilot: &Pilot| pilot.living_guards().iter().any(|it| it.pos.distance(corner) < 1.0);
    pilot.until("the patrol has gone round the corner", is_there).await
}

pub async fn steal_core(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(-5.0, 2.0, -224.0), at(-14.0, 2.0, -238.0), at(-22.5, 2.0, -239.0)]).await?;
    pilot.jump(at(-22.5, 2.0, -251.5), at(-22.5, 2.0, -261.0)).await?;
    pilot.walk(&[at(-22.5, 2.0, -298.0)]).await?;
    pilot.climb(at(-20.0, 6.0, -298.0)).await?;
    pilot.walk(&[at(-19.5, 6.0, -291.0)]).await?;
    wait_for_patrol(pilot).await?;
    pilot.walk(&[at(-19.5, 6.0, -298.5), at(4.0, 6.0, -298.5)]).await?;
    pilot.sneak(&[at(4.0, 6.0, -288.9)]).await?;
    pilot.take("core").await
}

pub async fn slip_out(pilot: &mut Pilot) -> Outcome {
    wait_for_patrol(pilot).await?;
    pilot.sneak(&[at(4.0, 6.0, -293.8), at(0.0, 6.0, -296.0)]).await?;
    pilot.walk(&[at(-8.0, 6.0, -298.5), at(-19.5, 6.0, -298.5), at(-19.5, 6.0, -295.0)]).await?;
    wait_for_patrol(pilot).await?;
    // The way out is in the marksman's view. His body will be found, but too late.
    pilot.hover_up(at(-17.3, 12.0, -295.0)).await?;
    pilot.take_down(pilot.guard_near(at(-11.0, 12.0, -290.0))?).await?;
    pilot.go(&[at(-17.0, 12.0, -295.0)]).await?;
    pilot.glide(at(-10.3, 12.0, -295.5), &[at(56.0, 3.0, -298.5)], HELIPAD).await
}

pub async fn storm_west_switch(pilot: &mut Pilot) -> Outcome {
    let way_in = [at(-34.0, 2.0, -224.0), at(-58.0, 2.0, -224.0), at(-58.0, 2.0, -233.0)];
    pilot.go(&[at(0.0, 2.0, -224.0)]).await?;
    pilot.raid(RANGE, &way_in).await?;
    pilot.walk(&[WEST_CONSOLE]).await?;
    pilot.work().await?;
    pilot.raid(RANGE, &reversed(way_in)).await
}

pub async fn storm_east_switch(pilot: &mut Pilot) -> Outcome {
    let way_in = [
        at(37.0, 2.0, -224.0),
        at(37.5, 2.0, -218.0),
        at(47.0, 6.0, -218.0),
        at(63.0, 6.0, -224.0),
    ];
    pilot.go(&[at(0.0, 2.0, -224.0)]).await?;
    pilot.raid(RANGE, &way_in).await?;
    pilot.raid(RANGE, &[EAST_CONSOLE]).await?;
    pilot.work().await?;
    pilot.go(&reversed(way_in)).await
}

pub async fn storm_archive(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(4.5, 2.0, -224.0)]).await?;
    pilot.raid(RANGE, &[at(4.5, 2.0, -236.0), at(0.0, 2.0, -237.0), at(0.0, 6.0, -258.0)]).await?;
    pilot.raid(RANGE, &[at(0.0, 6.0, -266.0), at(-2.0, 6.0, -278.0)]).await?;
    pilot.raid(RANGE, &[at(4.0, 6.0, -280.0), at(4.0, 6.0, -287.1)]).await?;
    // The core will take the hand that reloads.
    pilot.reload().await?;
    pilot.take_with(pilot.off_hand(), "core").await?;
    pilot.raid(RANGE, &[at(4.0, 6.0, -280.0)]).await
}

pub async fn run_out(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(14.0, 6.0, -278.0)]).await?;
    pilot.jump(at(27.5, 6.0, -278.0), Landing::running(at(39.0, 3.0, -278.0))).await?;
    pilot.jump(at(53.5, 3.0, -278.0), Landing::running(at(63.0, 1.0, -279.0))).await?;
    let wall = [at(76.0, 0.0, -280.0), at(91.0, 0.0, -280.0)];
    pilot.wall_run(at(76.5, 1.0, -279.2), wall, Landing::running(at(97.0, -1.0, -278.0))).await?;
    pilot.slide(at(106.0, -1.0, -278.0), at(118.0, -3.0, -278.0)).await?;
    pilot.jump(at(139.5, -3.0, -278.0), Landing::running(at(151.0, -6.0, -279.0))).await?;
    pilot.go(&[HELIPAD]).await
}
