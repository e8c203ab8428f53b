//! Each contract, won seated and left-handed with the gentlest preset.

use crate::{prelude::*, rooftops, skyway, tower};

/// The gentlest preset's.
const GAME_SPEED: f64 = 0.8;

fn play_after_gentlest_first_run(level: &str, route: impl Route) {
    Player::on_first_run(level).at_hz(HZ * GAME_SPEED).play(async move |mut pilot: Pilot| {
        sit_down(&mut pilot).await?;
        route(pilot).await
    });
}

async fn sit_down(pilot: &mut Pilot) -> Outcome {
    (pilot.main_hand, pilot.seat_drop, pilot.game_speed) = (Side::Left, 0.55, GAME_SPEED);
    pilot.step().await?;
    pilot.tap(Action::Recentre).await?;
    for answer in ["I am sitting", "Left", "Gentle"] {
        pilot.press(answer).await?;
    }
    let before = pilot.now.time;
    pilot.step_frame().await?;
    assert!((pilot.now.time - before - HZ.recip()).abs() < 2e-8, "the game is not slowed");
    let eye_height = pilot.eyes().y - pilot.pos().y;
    assert!((eye_height - 1.65).abs() < 0.01, "the eyes are {eye_height} m up");
    Ok(())
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn rooftops_is_won_after_the_gentlest_first_run() {
    play_after_gentlest_first_run("rooftops", rooftops::unseen_by_glider);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn skyway_is_won_after_the_gentlest_first_run() {
    play_after_gentlest_first_run("skyway", skyway::by_rings_and_force);
}

#[test]
fn tower_is_won_after_the_gentlest_first_run() {
    play_after_gentlest_first_run("tower", tower::on_foot_by_force);
}
