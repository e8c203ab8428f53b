//! The third contract, won by each of its routes, unseen and by force.

mod crossing;
mod legs;
mod relays;

use crossing::{Lane, cross, drift, pass_rings};
use legs::*;
use relays::*;

use crate::prelude::*;

async fn storm(pilot: &mut Pilot, lane: Lane) -> Outcome {
    pilot.go(&[at(-231.8, 0.0, 235.2)]).await?;
    pilot.take("pistol").await?;
    pilot.wait(1.0).await?;
    pilot.go_through(&[at(-228.0, 0.0, 230.0), at(-224.0, 0.0, 210.0)]).await?;
    cross(pilot, &to_garden(), lane).await?;
    storm_garden(pilot).await?;
    cross(pilot, &to_works(), lane).await?;
    storm_works(pilot).await?;
    cross(pilot, &to_dishes(), lane).await?;
    storm_dishes(pilot).await?;
    cross(pilot, &to_spire(), lane).await?;
    storm_spire(pilot).await?;
    pilot.go(&[at(-16.0, 44.0, 4.0)]).await?;
    pass_rings(pilot, at(-22.6, 44.2, 10.6), &RINGS_HOME, HOME).await?;
    expect_win(pilot, 5.0).await
}

pub async fn by_rings_and_force(mut pilot: Pilot) -> Outcome {
    storm(&mut pilot, Lane::Rings).await?;
    assert!(pilot.history.count("killed") >= 6);
    Ok(())
}

async fn unseen_on_the_wind(mut pilot: Pilot) -> Outcome {
    pilot.must_hide = true;
    pilot.go(&[at(-224.0, 0.0, 210.0), at(-224.0, 0.2, 203.0)]).await?;
    cross(&mut pilot, &to_garden(), Lane::Wind).await?;
    steal_through_garden(&mut pilot).await?;
    cross(&mut pilot, &to_works(), Lane::Wind).await?;
    steal_through_works(&mut pilot).await?;
    cross(&mut pilot, &to_dishes(), Lane::Wind).await?;
    steal_through_dishes(&mut pilot).await?;
    cross(&mut pilot, &to_spire(), Lane::Wind).await?;
    steal_through_spire(&mut pilot).await?;
    pilot.walk(&[at(-8.0, 44.2, 9.5)]).await?;
    drift(&mut pilot, at(-11.7, 44.2, 13.2), HOME).await?;
    expect_win(&mut pilot, 5.0).await?;
    let (score, history) = (pilot.mission()?.score, &pilot.history);
    assert_eq!((score.seen, score.shots), (0, 0));
    assert_eq!((history.count("wings_open"), history.count("grapple_hook")), (0, 0));
    Ok(())
}

#[test]
fn it_is_won_unseen_on_the_wind() {
    Player::on("skyway").play(unseen_on_the_wind);
}

#[test]
fn it_is_won_by_rings_and_by_force() {
    Player::on("skyway").play(by_rings_and_force);
}

#[test]
fn it_is_won_by_rope() {
    Player::on("skyway").play(async |mut pilot: Pilot| {
        storm(&mut pilot, Lane::Ropes).await?;
        assert!(pilot.history.count("grapple_hook") >= 38);
        Ok(())
    });
}
