//! The tutorial and each contract, won with a real headset's faults in tracking.

use crate::{prelude::*, rooftops, skyway, tower, tutorial};

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn rooftops_is_won_with_imperfect_tracking() {
    Player::on("rooftops").with_tracking_noise().play(rooftops::unseen_by_glider);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn skyway_is_won_with_imperfect_tracking() {
    Player::on("skyway").with_tracking_noise().play(skyway::by_rings_and_force);
}

#[test]
fn tower_is_won_with_imperfect_tracking() {
    Player::on("tower").with_tracking_noise().play(tower::on_foot_by_force);
}

#[test]
fn the_tutorial_is_finished_with_imperfect_tracking() {
    Player::on("hideout").with_tracking_noise().play(tutorial::as_told);
}
