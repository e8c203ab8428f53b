//! Four ways to play the tower, for a pilot with a person's limits. Each knows the building, and
//! none knows where a guard is until it has seen or heard one.

use super::*;

const TO_LOOKOUT: [Vec3; 1] = [at(0.0, 8.0, 75.5)];
const TO_FORECOURT: [Vec3; 3] = [at(16.5, 8.0, 75.5), at(16.5, 0.0, 57.0), at(0.0, 0.0, 57.0)];
/// Along the red stripes, to each console in turn.
const OBVIOUS_WAY: [&[Vec3]; 4] = [
    &[
        at(0.0, 0.0, 48.0),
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
        BEAMS[0].0,
        BEAMS[1].0,
        BEAMS[2].0,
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
/// In the servers' aisles: where to stand, and the emitter to shoot from there.
const BEAMS: [(Vec3, Vec3); 3] = [
    (at(1.2, 8.0, -14.0), at(0.0, 9.5, -12.38)),
    (at(-1.8, 8.0, -14.0), at(-3.0, 8.3, -12.38)),
    (at(-8.0, 8.0, -14.8), at(-6.58, 9.5, -16.5)),
];
/// Metres within which the fighter opens fire on a guard who has not seen it.
const CLOSE: f32 = 12.0;
/// The same for the sniper.
const FAR: f32 = 60.0;
const BY_CRATE: Vec3 = at(-5.0, 8.0, 105.0);
const BETWEEN_ALARMS: [Vec3; 7] = [
    WEST_ALARM,
    at(-16.5, 24.0, 11.0),
    at(-16.3, 24.0, -10.5),
    at(0.0, 20.0, -10.5),
    at(16.3, 24.0, -10.5),
    at(16.5, 24.0, 11.0),
    EAST_ALARM,
];

fn is_west(pilot: &Pilot) -> bool {
    pilot.pos().x < 0.0
}

fn to_other_alarm(pilot: &Pilot) -> Vec<Vec3> {
    if is_west(pilot) { BETWEEN_ALARMS.to_vec() } else { reversed(BETWEEN_ALARMS).to_vec() }
}

/// From either alarm.
fn way_out(pilot: &Pilot) -> Vec<Vec3> {
    let across = if is_west(pilot) { &BETWEEN_ALARMS[..] } else { &[] };
    [across, &ALARM_TO_STAIRS, &[STAIR_HEAD], &UP_TO_HELIPAD, &[HELIPAD]].concat()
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
    pilot.go(&way_out(pilot)).await
}

/// From the forecourt on. `range` is how far off it opens fire on a guard who has not seen it.
async fn fight_through(pilot: &mut Pilot, range: f32) -> Outcome {
    for leg in OBVIOUS_WAY {
        for stretch in leg.split_inclusive(|point| BEAMS.iter().any(|it| it.0 == *point)) {
            pilot.advance(Pace::Walk, range, stretch).await?;
            for (_, emitter) in BEAMS.iter().filter(|it| stretch.last() == Some(&it.0)) {
                pilot.break_beam(*emitter).await?;
            }
        }
        pilot.work_under_fire(range).await?;
    }
    while !are_alarms_cut(pilot) {
        pilot.advance(Pace::Sprint, range, &to_other_alarm(pilot)).await?;
        pilot.work_under_fire(range).await?;
    }
    let way_out = way_out(pilot);
    let (sheltered, open) = way_out.split_at(way_out.len() - UP_TO_HELIPAD.len());
    pilot.advance(Pace::Walk, range, sheltered).await?;
    // The rest is under the marksman's eye, and no place to stand and fight.
    pilot.go(open).await
}

pub async fn fighting(pilot: &mut Pilot) -> Outcome {
    arm(pilot, "rifle", 107.2).await?;
    pilot.go(&[TO_LOOKOUT[0], TO_FORECOURT[0]]).await?;
    pilot.sneak(&[TO_FORECOURT[1]]).await?;
    let to_hedge = [TO_FORECOURT[2], at(0.0, 0.0, 48.0), at(3.8, 0.0, 47.4)];
    pilot.advance(Pace::Sneak, 0.0, &to_hedge).await?;
    pilot.overwatch(60.0, CLOSE, &[at(0.0, 1.0, 38.0)]).await?;
    pilot.advance(Pace::Walk, CLOSE, &[at(0.0, 0.0, 48.0)]).await?;
    fight_through(pilot, CLOSE).await
}

async fn snipe_from_lookout(pilot: &mut Pilot) -> Outcome {
    let places =
        [at(0.0, 1.0, 41.0), at(-13.0, 4.0, 10.0), at(16.0, 9.0, 10.0), at(0.0, 18.0, 13.0)];
    pilot
        .advance(Pace::Sprint, 0.0, &[at(0.0, 8.0, 103.0), TO_LOOKOUT[0], at(0.0, 8.0, 64.2)])
        .await?;
    pilot.overwatch(90.0, FAR, &places).await?;
    pilot.advance(Pace::Sprint, FAR, &[TO_LOOKOUT[0], at(0.0, 8.0, 103.0), BY_CRATE]).await
}

/// It shoots whatever it can see from the lookout, with a crate to go back to, and then at long range.
pub async fn sniping(pilot: &mut Pilot) -> Outcome {
    arm(pilot, "rifle", 107.2).await?;
    while let Err(stuck) = snipe_from_lookout(pilot).await {
        if pilot.me().reserve.of("rifle") > 0 || pilot.me().mode == Mode::Down {
            return Err(stuck);
        }
        // Its hand is still closed on the empty pouch.
        let hand = pilot.off_hand();
        pilot.grips[hand] = 0.0;
        pilot.go(&[at(0.0, 8.0, 103.0), BY_CRATE]).await?;
        pilot.reload().await?;
    }
    pilot
        .advance(
            Pace::Sprint,
            FAR,
            &[&[at(0.0, 8.0, 103.0), TO_LOOKOUT[0]][..], &TO_FORECOURT].concat(),
        )
        .await?;
    fight_through(pilot, FAR).await
}

/// Waits for a full meter, and cloaks until `keeps_cloak` is cleared.
async fn cloak(pilot: &mut Pilot, toward: Vec3) -> Outcome {
    let seconds = pilot.hesitation();
    pilot.lie_in_wait(seconds, toward + Vec3::Y, |_| false).await?;
    pilot.lie_in_wait(60.0, toward + Vec3::Y, |it| it.me().power > 0.97).await?;
    pilot.keeps_cloak = true;
    pilot.set_cloak(true).await
}

/// Under the cloak, from one dark place to the next.
async fn slip(pilot: &mut Pilot, points: &[Vec3]) -> Outcome {
    cloak(pilot, points[0]).await?;
    pilot.stalk(points).await?;
    pilot.keeps_cloak = false;
    Ok(())
}

/// Whether it can see a guard on that floor who has their back to a point, and is not near it.
fn sees_one_leaving(pilot: &Pilot, point: Vec3, beyond: f32) -> bool {
    pilot.living_guards().iter().any(|it| {
        it.exposed.is_some()
            && (it.pos.y - point.y).abs() < 1.0
            && (beyond..2.0 * beyond).contains(&it.pos.distance(point))
            && pilot.degrees_turned_from(it.id, point).is_ok_and(|it| it > BACK_TURNED)
    })
}

async fn creep_to_director(pilot: &mut Pilot) -> Outcome {
    pilot.stalk(&[at(16.5, 0.0, 57.0), at(0.0, 0.0, 57.0), at(0.0, 0.0, 48.5)]).await?;
    let crossing = at(0.0, 0.0, 41.0);
    pilot.lie_in_wait(60.0, crossing + Vec3::Y, |it| sees_one_leaving(it, crossing, 2.5)).await?;
    pilot.walk(&[at(0.0, 0.0, 36.5)]).await?;
    pilot.sneak(&[at(0.0, 0.0, 34.5)]).await?;
    pilot.keeps_cloak = true;
    pilot.set_cloak(true).await?;
    pilot.stalk(&[at(0.0, 0.0, 19.0), at(4.5, 0.0, 17.5), at(12.0, 0.0, 17.5)]).await?;
    pilot.keeps_cloak = false;
    slip(pilot, &[at(7.4, 0.0, 13.5), at(7.4, 4.0, -7.5), at(13.5, 4.0, -7.5)]).await?;
    slip(pilot, &[at(10.3, 4.0, -7.5), at(10.3, 4.0, 13.0), at(13.0, 4.0, 17.0)]).await?;
    slip(pilot, &[at(10.0, 4.0, 15.5), DIRECTORS_DOOR]).await?;
    cloak(pilot, DIRECTOR).await?;
    pilot.stalk(&[DIRECTOR_TO_BRIDGE[0], DIRECTOR]).await?;
    pilot.work_quietly().await?;
    pilot.stalk(&[DIRECTOR_TO_BRIDGE[0], DIRECTORS_DOOR]).await?;
    pilot.keeps_cloak = false;
    Ok(())
}

async fn creep_to_security(pilot: &mut Pilot) -> Outcome {
    pilot.stalk(&DIRECTOR_TO_BRIDGE[1..]).await?;
    slip(pilot, &[at(-11.0, 8.0, 6.5), SERVERS_DOOR]).await?;
    slip(pilot, &BRIDGE_TO_SERVERS[1..]).await?;
    pilot.work_quietly().await?;
    pilot.lie_in_wait(30.0, at(-8.0, 9.0, -14.0), |it| it.me().power > 0.97).await?;
    pilot.throw_from(1, at(-8.0, 7.0, -15.0)).await?;
    pilot.wait(1.5).await?;
    pilot.walk(&[at(-8.0, 8.0, -14.0), at(1.5, 8.0, -14.0)]).await?;
    let stairs =
        [at(6.0, 8.0, -14.0), at(15.0, 8.0, -17.0), at(15.5, 8.0, -19.4), at(4.0, 12.0, -19.4)];
    slip(pilot, &stairs).await?;
    slip(pilot, &[&OBVIOUS_WAY[2][5..7], &[at(2.0, 12.0, -6.0), at(-11.0, 12.0, -6.0)]].concat())
        .await?;
    pilot.stalk(&[SECURITY]).await?;
    pilot.work_quietly().await
}

/// Both guards here must sleep, since the alarms can be reached in time only at a run.
async fn clear_garden(pilot: &mut Pilot) -> Outcome {
    let asleep = |it: &Pilot| {
        it.now.guards.iter().filter(|it| it.state.is_down() && it.pos.y > 15.0).count()
    };
    pilot.stalk(&[&OBVIOUS_WAY[3][..5], &[at(-3.0, 16.0, 17.7)]].concat()).await?;
    pilot.lie_in_wait(120.0, at(0.0, 17.0, 12.0), |it| asleep(it) > 0).await?;
    let to_stairs =
        [at(1.0, 16.0, 17.7), at(1.0, 16.0, 14.0), at(-6.0, 16.0, 12.0), at(-6.0, 16.0, -2.0)];
    slip(pilot, &[&to_stairs[..], &[at(-6.0, 20.0, -10.5)]].concat()).await?;
    pilot.stalk(&[at(-16.3, 24.0, -10.5), at(-19.5, 24.0, -8.0)]).await?;
    pilot.lie_in_wait(60.0, at(-16.0, 25.0, -7.0), |it| asleep(it) > 1).await?;
    pilot.stalk(&[at(-16.5, 24.0, -6.0), at(-16.5, 24.0, 11.0), WEST_ALARM]).await
}

pub async fn patient(pilot: &mut Pilot) -> Outcome {
    pilot.go(&[at(-5.3, 8.0, 114.6)]).await?;
    pilot.take_with(pilot.off_hand(), "pulse").await?;
    pilot.use_holster(pilot.off_hand(), 1, false).await?;
    arm(pilot, "dart_gun", 112.7).await?;
    pilot.go(&[&TO_LOOKOUT[..], &TO_FORECOURT[..1]].concat()).await?;
    creep_to_director(pilot).await?;
    creep_to_security(pilot).await?;
    clear_garden(pilot).await?;
    pilot.work_quietly().await?;
    while !are_alarms_cut(pilot) {
        pilot.go(&to_other_alarm(pilot)).await?;
        pilot.work_quietly().await?;
    }
    pilot.stalk(&way_out(pilot)).await
}
