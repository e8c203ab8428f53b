//! Things, as two players and a server have them.

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use serde_json::json;

use super::party::*;
use crate::measure::vector;

fn place_of(kind: &str, guest: &Guest) -> Vec3 {
    vector(&guest.list("items").iter().find(|it| it["kind"] == kind).unwrap()["pos"])
}

#[test]
fn what_lay_on_a_pane_that_one_breaks_falls_to_the_same_place_for_both() {
    let fields = r#"things: [("can", (at: Xyz(1.5, 1.0, -3.0)))], blocks: [
        (at: Xyz(0.0, 0.98, -4.0), size: Xyz(5.0, 0.04, 4.0), surface: Glass),"#;
    let level = level_with_pistol("").replacen("blocks: [", fields, 1);
    let mut party = Party::in_level(&level, 2, &[]);
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(Vec3::new(-1.0, 1.0, -3.0));
    party.until("it lies on the floor", |all| {
        agree_on_items(all) && all.iter().all(|it| place_of("can", it).y < 0.15)
    });
}

#[test]
fn a_partner_sees_a_holstered_card_stay_on_the_hip_while_a_gun_is_waved() {
    let card = Vec3::new(-0.3, 1.2, -0.4);
    let mut party = Party::among(r#"things: [("keycard", (at: Xyz(-0.3, 1.2, -0.4)))],"#, 2, &[]);
    let owner = &mut party.guests[0];
    owner.take_pistol();
    let hip = vector(&owner["player"]["holsters"][1]);
    for (to, grip) in [(card, 1), (hip, 0)] {
        owner.put(Side::Left, Pose::at(to));
        owner.send(json!({"frames": 30}));
        owner.send(json!({"left": {"grip": grip}, "frames": 30}));
    }
    party.until("it is at the hip", |all| place_of("keycard", &all[1]).distance(hip) < 0.15);
    for height in [1.9, 1.0, 1.9, 1.0] {
        party.guests[0].put(Side::Right, Pose::at(Vec3::new(0.3, height, -0.3)));
        for _ in 0..20 {
            party.all_send(json!({"frames": 1}));
            assert!(place_of("keycard", &party.guests[1]).distance(hip) < 0.15);
        }
    }
}
