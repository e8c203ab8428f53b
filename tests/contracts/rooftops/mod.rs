//! The first contract. Between them, these take all three ways to the garden and both ways out.

mod stages;

use stages::*;

use crate::prelude::*;

pub async fn unseen_by_glider(mut pilot: Pilot) -> Outcome {
    pilot.must_hide = true;
    glide_north(&mut pilot).await?;
    open_west_switch(&mut pilot).await?;
    open_east_switch(&mut pilot).await?;
    steal_core(&mut pilot).await?;
    slip_out(&mut pilot).await?;
    expect_win(&mut pilot, 2.0).await?;
    let score = pilot.mission()?.score;
    assert_eq!((score.seen, score.shots), (0, 0));
    assert_eq!(pilot.history.count("boost"), 3);
    Ok(())
}

#[test]
fn a_glider_wins_it_unseen() {
    Player::on("rooftops").play(unseen_by_glider);
}

pub async fn by_force(mut pilot: Pilot) -> Outcome {
    take_gun(&mut pilot, "pistol", -0.7).await?;
    run_north(&mut pilot).await?;
    storm_west_switch(&mut pilot).await?;
    storm_east_switch(&mut pilot).await?;
    storm_archive(&mut pilot).await?;
    run_out(&mut pilot).await?;
    expect_win(&mut pilot, 2.0).await?;
    let history = &pilot.history;
    assert!(pilot.mission()?.score.seen > 0 && history.count("guard_shot") > 0);
    assert!(history.count("killed") >= 6);
    assert!(history.seconds_in(Mode::Wall) > 2.0 && history.seconds_in(Mode::Slide) > 1.0);
    Ok(())
}

#[test]
fn a_runner_wins_it_by_force() {
    Player::on("rooftops").play(by_force);
}

#[test]
fn the_cranes_lead_to_the_garden() {
    Player::on("rooftops").play(async |mut pilot: Pilot| {
        swing_north(&mut pilot).await?;
        pilot.go(&[at(0.0, 2.0, -218.0)]).await?;
        assert_eq!(pilot.mission()?.number, 2);
        assert_eq!(pilot.history.count("grapple_hook"), 5);
        Ok(())
    });
}

#[test]
fn two_win_it_over_the_network_with_a_switch_each() {
    let steal = async |mut pilot: Pilot| {
        take_gun(&mut pilot, "pistol", -0.7).await?;
        glide_north(&mut pilot).await?;
        storm_west_switch(&mut pilot).await?;
        pilot.until("both switches are open", |pilot| pilot.mission().unwrap().number == 3).await?;
        storm_archive(&mut pilot).await?;
        run_out(&mut pilot).await?;
        expect_win(&mut pilot, 2.0).await
    };
    let assist = async |mut pilot: Pilot| {
        take_gun(&mut pilot, "smg", -2.0).await?;
        glide_north(&mut pilot).await?;
        storm_east_switch(&mut pilot).await?;
        let attempt = pilot.attempt("covering the thief", 300.0);
        while !is_won(&pilot) {
            pilot.keep_trying(&attempt)?;
            pilot.fight(0.0).await?;
        }
        expect_win(&mut pilot, 2.0).await
    };
    let [thief, partner] = play_together("rooftops", steal, assist);
    assert!(thief.co_op && partner.co_op);
    assert_eq!(thief.mission.unwrap().score.seconds, partner.mission.unwrap().score.seconds);
    assert!(partner.items.iter().any(|item| item.kind == "core"));
}
