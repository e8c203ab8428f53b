//! The second contract, won by each of its routes.

mod balance;
mod styles;

use crate::prelude::*;

// Where to stand at each console.
const DIRECTOR: Vec3 = at(-14.2, 4.0, 18.6);
const SERVERS: Vec3 = at(-8.0, 8.0, -18.7);
const SECURITY: Vec3 = at(-11.5, 12.0, 6.2);
const WEST_ALARM: Vec3 = at(-19.2, 24.0, 15.5);
const EAST_ALARM: Vec3 = at(19.2, 24.0, 15.5);
const HELIPAD: Vec3 = at(0.0, 40.0, 10.0);

// Outside each, in the dark.
const DIRECTORS_DOOR: Vec3 = at(-10.6, 4.0, 15.5);
const SERVERS_DOOR: Vec3 = at(-11.0, 8.0, -8.5);

const DIRECTOR_TO_BRIDGE: [Vec3; 3] =
    [at(-14.2, 4.0, 15.5), at(-4.5, 4.0, 15.5), at(-4.5, 8.0, 6.5)];
const BRIDGE_TO_SERVERS: [Vec3; 4] =
    [at(-11.0, 8.0, 6.5), at(-11.0, 8.0, -14.0), at(-8.0, 8.0, -14.0), SERVERS];
const SERVERS_TO_SHAFT: [Vec3; 5] = [
    at(-8.0, 8.0, -14.0),
    at(-11.0, 8.0, -14.0),
    at(-11.0, 8.0, 6.5),
    at(0.0, 8.0, 6.5),
    at(0.0, 8.0, 1.5),
];
const TO_SECURITY: [Vec3; 3] = [at(-6.0, 12.0, -6.0), at(-11.0, 12.0, -6.0), SECURITY];
const SECURITY_TO_SHAFT: [Vec3; 4] =
    [at(-11.0, 12.0, -6.0), at(-6.0, 12.0, -6.0), at(0.0, 12.0, -6.0), at(0.0, 12.0, -2.2)];
const ALARM_TO_STAIRS: [Vec3; 3] =
    [at(16.5, 24.0, 11.0), at(16.5, 24.0, -11.0), at(16.5, 28.0, -19.4)];
const STAIR_HEAD: Vec3 = at(6.5, 32.0, -19.4);
const UP_TO_HELIPAD: [Vec3; 3] =
    [at(-15.5, 32.0, -19.4), at(-15.5, 36.0, 11.5), at(-7.0, 40.0, 11.5)];

async fn arm(pilot: &mut Pilot, gun: &str, along_rack: f32) -> Outcome {
    pilot.go(&[at(-5.3, 8.0, along_rack)]).await?;
    pilot.take(gun).await?;
    pilot.go(&[at(-4.8, 8.0, 105.0), at(0.0, 8.0, 103.0)]).await
}

async fn wall_run_between_alarms(pilot: &mut Pilot) -> Outcome {
    let wall = [at(-9.0, 24.0, 18.0), at(9.0, 24.0, 18.0)];
    pilot.wall_run(at(-9.3, 24.0, 17.1), wall, at(13.0, 24.0, 16.5)).await
}

async fn recharge_and_cloak(pilot: &mut Pilot) -> Outcome {
    pilot.until_within(30.0, "the meter is full", |it| it.me().power > 0.97).await?;
    pilot.set_cloak(true).await
}

async fn wait_for(pilot: &mut Pilot, guard: Id, point: Vec3) -> Outcome {
    let is_there = |pilot: &Pilot| pilot.guard(guard).unwrap().pos.distance(point) < 1.0;
    pilot.until_within(130.0, &format!("a guard passes {point}"), is_there).await
}

pub async fn on_foot_by_force(mut pilot: Pilot) -> Outcome {
    arm(&mut pilot, "rifle", 107.2).await?;
    pilot.go(&[at(0.0, 8.0, 75.5), at(16.5, 8.0, 75.5), at(16.5, 0.0, 57.0)]).await?;
    pilot.raid(22.0, &[at(0.0, 0.0, 57.0), at(0.0, 0.0, 36.0), at(0.0, 0.0, 18.0)]).await?;
    assert_eq!(pilot.mission()?.number, 2);

    pilot.raid(20.0, &[at(4.5, 0.0, 17.5), at(7.4, 0.0, 15.0), at(7.4, 4.0, -8.0)]).await?;
    pilot.raid(20.0, &[at(-16.0, 4.0, -8.0), at(-16.0, 4.0, 12.0)]).await?;
    pilot.advance(Pace::Sprint, 12.0, &[DIRECTOR]).await?;
    pilot.work_under_fire(12.0).await?;
    pilot.advance(Pace::Sprint, 12.0, &DIRECTOR_TO_BRIDGE).await?;
    pilot.raid(12.0, &[at(11.0, 8.0, 6.5), at(11.0, 8.0, -13.5), at(3.0, 8.0, -14.0)]).await?;
    pilot.raid(12.0, &[at(-8.0, 8.0, -14.0), SERVERS]).await?;
    pilot.work().await?;

    pilot.raid(8.0, &[at(-8.0, 8.0, -14.0), at(3.0, 8.0, -14.0), at(16.0, 8.0, -16.5)]).await?;
    pilot.raid(8.0, &[at(16.0, 8.0, -19.4), at(4.0, 12.0, -19.4)]).await?;
    pilot.raid(10.0, &[at(4.0, 12.0, -6.0)]).await?;
    pilot.raid(10.0, &TO_SECURITY).await?;
    pilot.work().await?;

    pilot.raid(25.0, &[at(-16.0, 12.0, 6.0), at(-16.0, 12.0, 19.4), at(-6.0, 16.0, 19.4)]).await?;
    pilot.raid(25.0, &[at(6.0, 16.0, 19.0), at(6.0, 16.0, -2.0), at(6.0, 20.0, -10.5)]).await?;
    pilot.raid(25.0, &[at(-16.3, 24.0, -10.5), at(-16.5, 24.0, 11.0), WEST_ALARM]).await?;
    pilot.work().await?;
    pilot.raid(0.0, &[at(-16.5, 24.0, 11.0), at(-16.3, 24.0, -10.5), at(0.0, 20.0, -10.5)]).await?;
    pilot.raid(0.0, &[at(16.3, 24.0, -10.5), at(16.5, 24.0, 11.0), EAST_ALARM]).await?;
    pilot.work().await?;
    assert_eq!(pilot.mission()?.number, 5);

    pilot.raid(15.0, &ALARM_TO_STAIRS).await?;
    pilot.raid(15.0, &[STAIR_HEAD]).await?;
    pilot.raid(15.0, &UP_TO_HELIPAD).await?;
    pilot.go(&[HELIPAD]).await?;
    expect_win(&mut pilot, 2.0).await?;
    assert!(pilot.mission()?.score.seen > 0);
    assert!(pilot.history.count("killed") >= 6);
    assert_eq!(pilot.history.count("jump"), 0);
    Ok(())
}

async fn by_rope_and_wall(mut pilot: Pilot) -> Outcome {
    arm(&mut pilot, "smg", 111.2).await?;
    pilot.go(&[at(-9.0, 8.0, 103.0)]).await?;
    let node = at(-28.0, 26.0, 84.0);
    pilot.swing(at(-20.0, 8.0, 92.0), &[node], at(-42.0, 2.0, 70.0), Some(18.0)).await?;
    pilot.go(&[at(-41.0, 2.0, 50.0)]).await?;
    let wall = [at(-42.0, 2.0, 35.0), at(-42.0, 2.0, 20.0)];
    pilot.wall_run(at(-41.0, 2.0, 35.5), wall, at(-41.0, 0.0, 15.0)).await?;
    pilot.go(&[at(-43.0, 0.0, 9.0)]).await?;
    pilot.jump_from(at(-35.3, 0.0, 9.0)).await?;
    pilot.reel(at(-23.5, 9.5, 9.0), at(-23.5, 4.0, 9.0)).await?;
    pilot.walk(&[at(-24.6, 4.0, 9.0)]).await?;
    pilot.go(&[at(-17.0, 4.0, 9.0)]).await?;
    assert!(pilot.history.count("glass_break") > 0);

    pilot.advance(Pace::Sprint, 15.0, &[DIRECTOR]).await?;
    pilot.work_under_fire(15.0).await?;
    let to_aisle = [&DIRECTOR_TO_BRIDGE[..], &BRIDGE_TO_SERVERS[..3]].concat();
    pilot.advance(Pace::Sprint, 15.0, &to_aisle).await?;
    pilot.break_beam(SERVERS).await?;
    pilot.advance(Pace::Sprint, 15.0, &[SERVERS]).await?;
    pilot.work_under_fire(15.0).await?;
    pilot.advance(Pace::Walk, 15.0, &SERVERS_TO_SHAFT[..2]).await?;
    pilot.advance(Pace::Sprint, 15.0, &SERVERS_TO_SHAFT[2..]).await?;
    pilot.haul(at(0.0, 15.0, 0.0), at(0.0, 12.0, -4.0)).await?;
    pilot.advance(Pace::Walk, 20.0, &[&[at(0.0, 12.0, -6.0)], &TO_SECURITY[..]].concat()).await?;
    pilot.work_under_fire(20.0).await?;

    pilot.advance(Pace::Walk, 20.0, &SECURITY_TO_SHAFT).await?;
    pilot.haul(at(0.0, 20.0, 0.0), at(0.0, 16.0, 4.0)).await?;
    pilot.fight(25.0).await?;
    pilot.reel(at(-10.5, 29.0, 15.0), at(-11.0, 24.0, 15.0)).await?;
    pilot.raid(25.0, &[WEST_ALARM]).await?;
    pilot.work().await?;
    pilot.go(&[at(-18.0, 24.0, 17.0)]).await?;
    wall_run_between_alarms(&mut pilot).await?;
    pilot.go(&[EAST_ALARM]).await?;
    pilot.work().await?;

    pilot.raid(15.0, &ALARM_TO_STAIRS).await?;
    // The rope to the helipad is thrown from the skylight, which a stray round may have broken.
    pilot.raid(15.0, &[STAIR_HEAD]).await?;
    pilot.raid(15.0, &UP_TO_HELIPAD).await?;
    pilot.go(&[HELIPAD]).await?;
    expect_win(&mut pilot, 2.0).await?;
    assert!(pilot.history.seconds_in(Mode::Grapple) > 5.0);
    assert!(pilot.history.seconds_in(Mode::Wall) > 2.0);
    Ok(())
}

async fn unseen_by_wing_and_light_mass(mut pilot: Pilot) -> Outcome {
    pilot.must_hide = true;
    let clerk = pilot.guard_near(at(16.0, 8.0, 16.0))?;
    let gardener = pilot.guard_near(at(-16.0, 16.0, -14.0))?;
    let balcony = pilot.guard_near(at(-16.0, 24.0, 9.0))?;
    let drone = pilot.guard_near(at(26.0, 43.0, -8.0))?;
    let watchman = pilot.guard_near(at(5.0, 32.0, -12.0))?;

    arm(&mut pilot, "smg", 111.2).await?;
    pilot.go(&[at(0.0, 8.0, 112.0), at(4.0, 8.0, 118.5), at(9.0, 8.0, 118.5)]).await?;
    pilot.climb(at(9.0, 12.0, 115.5)).await?;
    pilot.climb(at(9.0, 16.0, 112.5)).await?;
    pilot.go(&[at(16.0, 16.0, 111.0)]).await?;
    pilot.climb(at(16.0, 20.0, 107.5)).await?;
    pilot.climb(at(16.0, 24.0, 104.5)).await?;
    wait_for(&mut pilot, clerk, at(16.0, 8.0, 16.0)).await?;
    wait_for(&mut pilot, clerk, at(16.0, 8.0, 12.0)).await?;
    pilot.glide(at(16.0, 24.0, 90.3), &[], at(25.0, 8.0, 8.0)).await?;
    pilot.walk(&[at(22.0, 8.0, 3.5), at(16.0, 8.0, 4.0), at(9.0, 8.0, 6.5)]).await?;
    pilot.sneak(&[DIRECTOR_TO_BRIDGE[2], DIRECTOR_TO_BRIDGE[1], DIRECTORS_DOOR]).await?;
    recharge_and_cloak(&mut pilot).await?;
    pilot.walk(&[DIRECTOR_TO_BRIDGE[0], DIRECTOR]).await?;
    pilot.work().await?;
    pilot.walk(&[DIRECTOR_TO_BRIDGE[0], DIRECTORS_DOOR]).await?;
    pilot.set_cloak(false).await?;
    pilot
        .sneak(&[&DIRECTOR_TO_BRIDGE[1..], &[BRIDGE_TO_SERVERS[0], SERVERS_DOOR]].concat())
        .await?;
    recharge_and_cloak(&mut pilot).await?;
    pilot.sneak(&BRIDGE_TO_SERVERS[1..]).await?;
    pilot.set_cloak(false).await?;
    pilot.work().await?;
    recharge_and_cloak(&mut pilot).await?;
    pilot.sneak(&[SERVERS_TO_SHAFT[0], SERVERS_TO_SHAFT[1], SERVERS_DOOR]).await?;
    pilot.set_cloak(false).await?;
    pilot.sneak(&SERVERS_TO_SHAFT[2..]).await?;
    recharge_and_cloak(&mut pilot).await?;
    pilot.float_to(at(0.0, 12.0, -2.2)).await?;
    pilot.walk(&[at(0.0, 12.0, -6.0), TO_SECURITY[0], at(-10.0, 12.0, -6.0)]).await?;
    pilot.set_cloak(false).await?;
    pilot.sneak(&TO_SECURITY[1..]).await?;
    pilot.work().await?;
    pilot.sneak(&SECURITY_TO_SHAFT[..1]).await?;
    recharge_and_cloak(&mut pilot).await?;
    pilot.walk(&[SECURITY_TO_SHAFT[2], at(2.8, 12.0, -3.8)]).await?;
    pilot.set_cloak(false).await?;

    let are_both_leaving = |pilot: &Pilot| {
        let [gardener, balcony] = [gardener, balcony].map(|it| pilot.guard(it).unwrap().pos);
        gardener.x < 0.0 && gardener.z < 4.0 && balcony.x > -3.5
    };
    pilot.until_within(600.0, "both in the garden are about to leave", are_both_leaving).await?;
    pilot.set_cloak(true).await?;
    pilot.walk(&SECURITY_TO_SHAFT[3..]).await?;
    pilot.float_to(at(0.0, 16.0, 4.0)).await?;
    pilot.shoot(balcony, 30.0).await?;
    pilot.shoot(gardener, 60.0).await?;
    pilot.walk(&[at(-6.0, 16.0, 6.0), at(-6.0, 16.0, 13.0)]).await?;
    pilot.float_to(at(-11.0, 24.0, 15.0)).await?;
    pilot.walk(&[WEST_ALARM]).await?;
    pilot.work().await?;
    pilot.walk(&[at(-18.0, 24.0, 17.0)]).await?;
    wall_run_between_alarms(&mut pilot).await?;
    pilot.walk(&[EAST_ALARM]).await?;
    pilot.work().await?;
    pilot.walk(&ALARM_TO_STAIRS).await?;
    pilot.sneak(&[STAIR_HEAD]).await?;
    let is_going_south = |pilot: &Pilot| {
        let pos = pilot.guard(watchman).unwrap().pos;
        pos.x > 3.0 && (-9.0..-6.0).contains(&pos.z)
    };
    pilot.until_within(100.0, "the watchman has passed", is_going_south).await?;
    pilot.walk(&UP_TO_HELIPAD[..1]).await?;
    pilot.hold(Action::Crouch, true);

    let is_west_side_clear = |pilot: &Pilot| {
        let is_leaving =
            pilot.degrees_turned_from(drone, at(-99.0, 0.0, -8.0)).unwrap() > BACK_TURNED;
        let [watchman, drone] = [watchman, drone].map(|it| pilot.guard(it).unwrap().pos);
        watchman.x > 3.0 && watchman.z < 4.0 && is_leaving && (0.0..14.0).contains(&drone.x)
    };
    pilot.until_within(400.0, "the roof's west side is clear", is_west_side_clear).await?;
    pilot.go(&[&UP_TO_HELIPAD[1..], &[HELIPAD]].concat()).await?;
    expect_win(&mut pilot, 2.0).await?;
    assert_eq!(pilot.mission()?.score.seen, 0);
    assert!(pilot.history.seconds_in(Mode::Glide) > 3.0);
    Ok(())
}

#[test]
fn it_is_won_on_foot_and_by_force() {
    Player::on("tower").play(on_foot_by_force);
}

#[test]
fn it_is_won_by_rope_and_wall() {
    Player::on("tower").play(by_rope_and_wall);
}

#[test]
fn it_is_won_unseen_by_wing_and_light_mass() {
    Player::on("tower").play(unseen_by_wing_and_light_mass);
}
