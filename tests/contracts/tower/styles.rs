//! Four ways to play the tower, for a pilot with a person's limits. Each knows the building, and
//! none knows where a guard is until it has seen or heard one.

use super::*;

const TO_LOOKOUT: [Vec3; 1] = [at(0.0, 8.0, 75.5)];
const TO_FORECOURT: [Vec3; 2] = [at(16.5, 8.0, 75.5), at(16.5, 0.0, 57.0)];
/// Along the red stripes, to each console in turn.
const OBVIOUS_WAY: [&[Vec3]; 4] = [
    &[
        at(0.0, 0.0, 57.0),
        at(0.0, 0.0, 18.0),
        at(4.5, 0.0, 17.5),
        at(7.4, 0.0, 15.0),
        at(7.4, 4.0, -8.0),
        at(-16.0, 4.0, -8.0),
        at(-16.0, 4.0, 12.0),
        DIRECTOR,
    ],
    &[
        at(-14.2, 4.0, 15.5),
        at(-4.5, 4.0, 15.5),
        at(-4.5, 8.0, 6.5),
        at(11.0, 8.0, 6.5),
        at(11.0, 8.0, -13.5),
        at(5.0, 8.0, -14.0),
        at(-8.0, 8.0, -14.0),
        SERVERS,
    ],
    &[
        at(-8.0, 8.0, -14.0),
        at(6.0, 8.0, -14.0),
        at(16.0, 8.0, -16.5),
        at(16.0, 8.0, -19.4),
        at(4.0, 12.0, -19.4),
        at(5.2, 12.0, -16.5),
        at(4.0, 12.0, -14.5),
        at(4.0, 12.0, -6.0),
        at(-6.0, 12.0, -6.0),
        at(-11.0, 12.0, -6.0),
        SECURITY,
    ],
    &[
        at(-16.0, 12.0, 6.0),
        at(-16.0, 12.0, 11.0),
        at(-17.6, 12.0, 12.0),
        at(-16.0, 12.0, 19.4),
        at(-6.0, 16.0, 19.4),
        at(6.0, 16.0, 19.0),
        at(6.0, 16.0, -2.0),
        at(6.0, 20.0, -10.5),
        at(-16.3, 24.0, -10.5),
        at(-16.5, 24.0, 11.0),
        WEST_ALARM,
    ],
];
const BETWEEN_ALARMS: [Vec3; 7] = [
    WEST_ALARM,
    at(-16.5, 24.0, 11.0),
    at(-16.3, 24.0, -10.5),
    at(0.0, 20.0, -10.5),
    at(16.3, 24.0, -10.5),
    at(16.5, 24.0, 11.0),
    EAST_ALARM,
];

fn way_out() -> Vec<Vec3> {
    [&ALARM_TO_STAIRS[..], &[STAIR_HEAD], &UP_TO_HELIPAD, &[HELIPAD]].concat()
}

fn are_alarms_cut(pilot: &Pilot) -> bool {
    pilot.mission().unwrap().number > 4
}

/// Unarmed, and it stops only for consoles and locked doors.
pub async fn running(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[&TO_LOOKOUT[..], &TO_FORECOURT].concat()).await?;
    for leg in OBVIOUS_WAY.into_iter().chain([&BETWEEN_ALARMS[..]]) {
        for &point in leg {
            let arrival =
                if Some(&point) == leg.last() { Arrival::Stop } else { Arrival::KeepMoving };
            while !pilot.go_unless(Pace::Sprint, point, arrival, |it| it.is_barred(point)).await? {
                pilot.until_within(400.0, "a door unlocks", |it| !it.is_barred(point)).await?;
            }
        }
        pilot.work().await?;
    }
    pilot.go(&way_out()).await
}

/// From the forecourt on. `range` is how far off it opens fire on a guard who has not seen it.
async fn fight_through(pilot: &mut Pilot, range: f32) -> Outcome {
    for leg in OBVIOUS_WAY {
        pilot.advance(Pace::Walk, range, leg).await?;
        pilot.work_under_fire(range).await?;
    }
    loop {
        pilot.advance(Pace::Sprint, range, &BETWEEN_ALARMS).await?;
        pilot.work_under_fire(range).await?;
        if are_alarms_cut(pilot) {
            return pilot.advance(Pace::Walk, range, &way_out()).await;
        }
        pilot.advance(Pace::Sprint, range, &reversed(BETWEEN_ALARMS)).await?;
        pilot.work_under_fire(range).await?;
    }
}

pub async fn fighting(pilot: &mut Pilot) -> Outcome {
    arm(pilot, "rifle", 107.2).await?;
    pilot.advance(Pace::Sprint, 0.0, &[&TO_LOOKOUT[..], &TO_FORECOURT].concat()).await?;
    fight_through(pilot, 18.0).await
}

/// It shoots whatever it can see from the lookout, and then at any range.
pub async fn sniping(pilot: &mut Pilot) -> Outcome {
    arm(pilot, "rifle", 107.2).await?;
    pilot.advance(Pace::Sprint, 0.0, &[TO_LOOKOUT[0], at(0.0, 8.0, 64.2)]).await?;
    let places =
        [at(0.0, 1.0, 41.0), at(-13.0, 4.0, 10.0), at(16.0, 9.0, 10.0), at(0.0, 18.0, 13.0)];
    pilot.overwatch(90.0, 100.0, &places).await?;
    pilot.advance(Pace::Sprint, 100.0, &[&TO_LOOKOUT[..], &TO_FORECOURT].concat()).await?;
    fight_through(pilot, 100.0).await
}

/// Under the cloak all the way, once the meter is full.
async fn slip(pilot: &mut Pilot, points: &[Vec3]) -> Outcome {
    while pilot.me().power < 0.95 {
        pilot.lie_in_wait(1.0, points[0] + Vec3::Y).await?;
    }
    pilot.keeps_cloak = true;
    pilot.set_cloak(true).await?;
    let outcome = pilot.stalk(points).await;
    pilot.keeps_cloak = false;
    outcome
}

pub async fn patient(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(-5.3, 8.0, 114.6)]).await?;
    pilot.take_with(pilot.off_hand(), "pulse").await?;
    pilot.use_holster(pilot.off_hand(), 1, false).await?;
    arm(pilot, "dart_gun", 112.7).await?;
    pilot.go(&[&TO_LOOKOUT[..], &TO_FORECOURT[..1]].concat()).await?;
    pilot
        .stalk(&[at(16.5, 0.0, 57.0), at(0.0, 0.0, 57.0), at(0.0, 0.0, 48.0), at(4.0, 0.0, 47.4)])
        .await?;
    pilot.lie_in_wait(25.0, at(0.0, 1.0, 41.0)).await?;
    pilot.stalk(&[at(1.0, 0.0, 47.4), at(0.0, 0.0, 40.0), at(0.0, 0.0, 27.0)]).await?;
    slip(pilot, &[at(0.0, 0.0, 20.0), at(3.4, 0.0, 20.1)]).await?;
    pilot.pull_lever("lobby").await?;
    pilot
        .stalk(&[at(4.5, 0.0, 17.5), at(7.4, 0.0, 15.0), at(7.4, 4.0, -7.5), at(9.3, 4.0, -7.5)])
        .await?;
    pilot.pull_lever("offices").await?;
    pilot.stalk(&[at(-16.0, 4.0, -8.0), at(-16.0, 4.0, 4.5), at(-13.0, 4.0, 5.1)]).await?;
    pilot.pull_lever("director").await?;
    pilot.stalk(&[at(-16.0, 4.0, 4.5), at(-16.0, 4.0, 12.0), DIRECTOR]).await?;
    pilot.work_quietly().await?;
    pilot
        .stalk(
            &[
                &DIRECTOR_TO_BRIDGE[..],
                &[at(-11.0, 8.0, 6.5), at(-11.0, 8.0, -7.5), at(-9.3, 8.0, -7.5)],
            ]
            .concat(),
        )
        .await?;
    pilot.pull_lever("servers").await?;
    pilot
        .stalk(&[at(-11.0, 8.0, -8.0), at(-11.0, 8.0, -14.0), at(-8.0, 8.0, -14.0), SERVERS])
        .await?;
    pilot.work_quietly().await?;
    pilot.stalk(&[at(-8.0, 8.0, -14.0), at(-5.0, 8.0, -14.0)]).await?;
    pilot.throw_from(1, at(0.0, 8.0, -14.0)).await?;
    pilot.wait(1.5).await?;
    pilot.stalk(&OBVIOUS_WAY[2][1..8]).await?;
    slip(pilot, &OBVIOUS_WAY[2][8..10]).await?;
    pilot.stalk(&[SECURITY]).await?;
    pilot.work_quietly().await?;
    pilot
        .stalk(
            &[
                &OBVIOUS_WAY[3][..5],
                &[at(-6.0, 16.0, 17.5), at(-17.2, 16.0, 17.5), at(-17.2, 16.0, 19.0)],
            ]
            .concat(),
        )
        .await?;
    pilot.pull_lever("garden").await?;
    pilot.lie_in_wait(45.0, at(-16.0, 17.0, 10.0)).await?;
    pilot
        .stalk(&[&[at(-17.2, 16.0, 17.5), at(-6.0, 16.0, 17.5)], &OBVIOUS_WAY[3][5..]].concat())
        .await?;
    loop {
        pilot.work_quietly().await?;
        pilot.go(&BETWEEN_ALARMS).await?;
        pilot.work_quietly().await?;
        if are_alarms_cut(pilot) {
            return pilot.stalk(&way_out()).await;
        }
        pilot.stalk(&reversed(BETWEEN_ALARMS)).await?;
    }
}
