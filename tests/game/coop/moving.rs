//! What partners see of each other's moves.

use serde_json::json;

use super::party::*;
use crate::measure::vector;

#[test]
fn a_partner_sees_the_mass_and_the_wings() {
    let mut party = Party::of(2, &[]);
    party.guests[0].send(json!({"held": ["mass"]}));
    party.guests[0].send(json!({"held": ["jump"], "frames": 20}));
    party.guests[0].send(json!({"held": ["glide"]}));
    party.until("the glider is seen overhead", |all| {
        let seen = all[1].view_of(&all[0]);
        let is_gliding = seen["mode"] == "glide" && seen["wings"].is_array();
        is_gliding && seen["mass"] == "light" && vector(&seen["pos"]).y > 3.0
    });
}
