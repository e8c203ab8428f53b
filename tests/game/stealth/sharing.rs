//! What partners, newcomers and replays get of the light, the cloak and the alarm.

use serde_json::{Value, json};

use super::*;
use crate::{
    coop::party::*,
    process::{Running, run, text},
};

fn party(players: usize, fields: &[&str]) -> Party {
    let level = level_with_pistol(&fields.concat());
    Party::in_level(&level.replacen("blocks: [", &format!("blocks: [{ROOF}"), 1), players, &[])
}

#[test]
fn a_lamp_that_one_shoots_is_dark_for_a_partner_and_for_a_newcomer() {
    let mut party = party(2, &[NIGHT, LAMP]);
    let is_lit = |it: &Guest| it["devices"][0]["on"] == true || it["player"]["light"] != 0.0;
    assert!(party.guests.iter().all(is_lit));
    let lamp = vector(&party.guests[0]["devices"][0]["pos"]);
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(lamp);
    party.until("the shooter is in the flash", |all| {
        all[0]["devices"][0]["on"] == false && all[0]["player"]["light"] == 1.0
    });
    party.until("it is dark for both", |all| !all.iter().any(is_lit));
    party.join();
    party.until("it is dark for all three", |all| !all.iter().any(is_lit));
}

#[test]
fn a_partner_sees_the_cloak() {
    let mut party = party(2, &[]);
    party.guests[0].send(json!({"held": ["cloak"], "frames": 20}));
    party.until("it shows", |all| all[1].view_of(&all[0])["cloak"] == 1.0);
    assert_eq!(party.guests[1]["player"]["cloak"], 0.0);
}

#[test]
fn a_beam_that_one_trips_locks_doors_and_brings_help_for_everyone() {
    let security = r#"beams: [(Xyz(-2.0, 1.0, 3.0), Xyz(0.4, 1.0, 3.0))],
        alarm: (help: [[(kind: "patrol", post: (at: Xyz(-100.0, 0.0, 0.0)))]]),
        mechanisms: [(kind: "door", spot: (at: Xyz(20.0, 0.0, 20.0)), needs: [NoAlarm])],"#;
    let mut party = party(2, &[security, MISSION]);
    party.guests[0].send(json!({"move": [0, -1]}));
    let has_it_all = |it: &Guest| {
        it["mission"]["alarm"] == 2
            && it["mechanisms"][0]["locked"] == true
            && it.list("guards").len() == 1
    };
    party.until("both have the alarm", |all| all.iter().all(has_it_all));
    assert!(party.guests[0].was_told("beam"));
    party.join();
    party.until("a newcomer has it too", |all| all.iter().all(has_it_all));
}

#[test]
fn a_recording_of_an_alarm_in_the_tower_replays_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("alarm.jsonl");
    let options = ["drive", "--level", "tower", "--hz", "30", "--record", text(&path)];
    let mut drive = Running::start(&options);
    let script = [
        json!({"setup": {"place": [0, 0, 37]}, "move": [0, 1], "frames": 90}),
        json!({"move": [0, 0], "held": ["cloak"], "frames": 200}),
        json!({"held": [], "setup": {"place": [0, 12, -7]}, "frames": 300}),
    ];
    let played = script.map(|line| drive.send(line));
    assert!(drive.finish().success());
    assert_eq!(played[1]["mission"]["alarm"], 2);
    assert!(played[1]["guards"].as_array().unwrap().iter().any(|it| it["kind"] == "pursuer"));
    let mut replayed: Value =
        serde_json::from_slice(&run(&["replay", text(&path), "--headless"]).stdout).unwrap();
    replayed["events"] = played[2]["events"].clone();
    assert_eq!(replayed, played[2]);
}
