//! Missions in co-op, and going from level to level together.

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use serde_json::json;

use super::party::*;
use crate::{measure::*, missions::mission_text};

fn all_have(field: &'static str, value: &'static str) -> impl Fn(&[Guest]) -> bool {
    move |all| all.iter().all(|it| it.pointer(field).is_some_and(|it| it == value))
}

#[test]
fn a_door_waits_for_everyone_and_takes_them_with_their_guns_to_where_a_latecomer_finds_them() {
    let mut party = Party::among(r#"doors: [("range", (at: Xyz(0.45, 0.0, 3.0)))],"#, 2, &[]);
    party.guests[0].take_pistol();
    party.guests[0].send(json!({"move": [0, -1], "frames": 45}));
    party.guests[0].send(json!({"move": [0, 0], "frames": 45}));
    assert_eq!(party.guests[0]["level"], "level.ron");
    party.guests[1].send(json!({"move": [0, -1], "frames": 42}));
    party.guests[1].send(json!({"move": [0, 0]}));
    party.until("both have arrived", all_have("/level", "range"));
    party.join();
    party.until("all agree", |all| {
        all[2]["level"] == "range" && agree_on_items(all) && all[0].list("items").len() > 4
    });
    let hip = vector(&party.guests[0]["player"]["holsters"][0]);
    assert!(
        party.guests[2]
            .list("items")
            .iter()
            .any(|it| it["kind"] == "pistol" && vector(&it["pos"]).distance(hip) < 0.05)
    );
}

#[test]
fn two_share_a_console_and_a_core_and_win_only_when_both_have_left() {
    let goals = [
        "Work(consoles: [(at: Xyz(0.45, 0.0, -0.7))], takes: Seconds(8.0))",
        "Take((at: Xyz(-0.7, 0.0, 0.0)))",
        "Leave(at: Xyz(0.45, 0.0, 4.0), radius: Metres(2.0))",
    ];
    let mut party = Party::among(&mission_text(&goals, ""), 2, &[]);
    party.until("the console is live", |all| {
        all.iter().all(|it| it["mission"]["consoles"][0].is_object())
    });
    let pad = vector(&party.guests[0]["mission"]["consoles"][0]["pos"]);

    party.guests.iter_mut().for_each(|guest| guest.put(Side::Right, Pose::at(pad)));
    // Each tenth of the work is reported with the server's own time.
    let reading = |guest: &Guest| {
        [&guest["mission"]["consoles"][0]["progress"], &guest["mission"]["seconds"]]
            .map(|it| it.as_f64().unwrap_or(1.0))
    };
    let [early, late] = [0.25, 0.75].map(|share| {
        party.until("it goes on", |all| reading(&all[0])[0] > share);
        reading(&party.guests[0])
    });
    assert_near(((late[1] - early[1]) / (late[0] - early[0])) as f32, 4.0, 1.0);
    party.until("it is done", all_have("/mission/objective", "Goal 1"));

    let core = |guest: &Guest| guest.list("items").iter().find(|it| it["kind"] == "core").map(pose);
    party.until("the core is out", |all| all.iter().all(|it| core(it).is_some()));
    let rest = core(&party.guests[0]).unwrap();
    party.guests[0].put(Side::Left, rest);
    party.guests[0].send(json!({"left": {"grip": 1}, "frames": 6}));
    party.guests[0].send(json!({"left": {"pos": [-0.2, 1.4, 0.2]}, "move": [0, -1], "frames": 50}));
    party.guests[0].send(json!({"move": [0, 0]}));
    party.until("the other sees it carried off", |all| {
        core(&all[1]).unwrap().pos.z > 3.0 && all[1]["mission"]["number"] == 3
    });
    party.all_send(json!({"frames": 15}));
    assert_eq!(party.guests[0]["mission"]["state"], "running");
    party.guests[1].send(json!({"right": {"pos": [0.2, 1.2, 0.0]}, "move": [0, -1], "frames": 50}));
    party.until("both have the debrief", all_have("/panel/title", "Trial: done"));
    assert_eq!(party.guests[0]["mission"], party.guests[1]["mission"]);

    party.guests[1].send(json!({"move": [0, 0]}));
    party.guests[1].press("Play it again");
    party.until("it has begun again", |all| {
        all_have("/mission/objective", "Goal 0")(all) && all.iter().all(|it| core(it).is_none())
    });
}

#[test]
fn a_latecomer_starts_at_the_checkpoint_and_can_finish_alone_when_the_server_has_gone() {
    let goals = [
        "Reach(at: Xyz(0.0, 0.0, 8.0), radius: Metres(2.0))",
        "Reach(at: Xyz(0.0, 0.0, 14.0), radius: Metres(2.0))",
    ];
    let mut party = Party::among(
        &mission_text(&goals, "checkpoints: [(Metres(2.0), (at: Xyz(0.0, 0.0, 8.0)))]"),
        1,
        &[],
    );
    party.guests[0].send(json!({"move": [0, -1]}));
    party.until("the first goal is met", all_have("/mission/objective", "Goal 1"));
    party.guests[0].send(json!({"move": [0, 0]}));
    party.join();
    party.until("they are there", |all| {
        vector(&all[1]["player"]["pos"]).distance(Vec3::new(0.9, 0.0, 8.0)) < 0.05
    });
    party.server.kill();
    party.until("they are alone", |all| all[1]["co_op"] == false);
    party.guests[1].send(json!({"move": [0, -1], "frames": 90}));
    assert_eq!(party.guests[1]["mission"]["state"], "won");
}

#[test]
fn a_door_does_not_wait_for_a_player_whose_game_has_stalled() {
    let mut party = Party::among(r#"doors: [("range", (at: Xyz(0.0, 0.0, 3.0)))],"#, 2, &[]);
    party.guests[0].send(json!({"move": [0, -1], "frames": 45}));
    party.guests[0].send(json!({"move": [0, 0]}));
    until(&mut party.guests[..1], "one has arrived", all_have("/level", "range"));
    party.until("the other follows", all_have("/level", "range"));
}
