//! What partners, newcomers and replays get of the light, the cloak and the alarm.

use parapet_core::security::Alarm;
use parapet_replay::{ReplayBuffer, SETTLING, Timeline, restore};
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

#[test]
fn a_keyframe_has_the_alarm_as_it_was() {
    let security = "beams: [(Xyz(-2.0, 1.0, -3.0), Xyz(2.0, 1.0, -3.0))], alarm: (),";
    let mut player = scene("", &[security, MISSION]);
    player.run(1.0);
    player.move_to(ahead(3.0));
    player.run_until(1.0, |now| alarm(now) == 2);
    player.run(1.0);
    let (world, mut timeline) = (player.game.world_mut(), Timeline::default());
    for keyframe in world.resource::<ReplayBuffer>().clip() {
        let stored = serde_json::to_string(&*keyframe).unwrap();
        timeline.add(serde_json::from_str(&stored).unwrap()).unwrap();
    }
    let end = timeline.span().1;
    for (time, level) in [(end, 2), (0.5, 0), (end, 2)] {
        restore(world, &timeline, time, SETTLING).unwrap();
        assert_eq!(world.resource::<Alarm>().level, level);
    }
}

#[cfg(unix)]
fn left_alone(party: &mut Party) -> &mut Guest {
    assert!(party.server.terminate().success());
    party.until("the player is alone", |all| all[0]["co_op"] == false);
    &mut party.guests[0]
}

#[cfg(unix)]
#[test]
fn when_the_host_leaves_a_radio_call_starts_again() {
    let posts = guards(&[("patrol", ahead(12.0), FACING)]);
    let mut party = Party::among(&[&posts, "alarm: (),", MISSION].concat(), 1, &[]);
    party.until("the guard calls", |all| all[0]["guards"][0]["activity"] == "radioing");
    let guest = left_alone(&mut party);
    assert_eq!(guest["mission"]["alarm"], 0);
    // It has nothing new to call about.
    guest.send(json!({"setup": {"place": FAR_AWAY * 3.0}, "frames": 100}));
    assert_eq!(guest["mission"]["alarm"], 1);
}

#[cfg(unix)]
#[test]
fn when_the_host_leaves_a_pulse_runs_its_time() {
    let mut party = party(1, &[NIGHT, LAMP, r#"things: [("pulse", (at: Xyz(0.0, 0.1, -0.4)))],"#]);
    let guest = &mut party.guests[0];
    guest.send(json!({"head": {"pos": [0, 0.8, 0]}, "frames": 90}));
    let pulse = guest.list("items").iter().find(|it| it["kind"] == "pulse").unwrap();
    guest.put(Side::Right, parapet_core::Pose::at(vector(&pulse["sockets"]["hold"]["pos"])));
    guest.send(json!({"right": {"grip": 1}, "frames": 10}));
    guest.send(json!({"right": {"trigger": 1}, "frames": 10}));
    party.until("it is dark", |all| all[0]["devices"][0]["on"] == false);
    let guest = left_alone(&mut party);
    for (frames, is_on) in [(150, false), (330, true)] {
        guest.send(json!({"frames": frames}));
        assert_eq!(guest["devices"][0]["on"], is_on);
    }
}

#[cfg(unix)]
#[test]
fn when_the_host_leaves_a_search_goes_on_and_the_body_is_no_news() {
    // The second has its back turned, and faces the first each time that it comes back.
    let posts = r#"guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -50.0))),
        (kind: "patrol", post: (at: Xyz(10.0, 0.0, -50.0), yaw: Degrees(-90.0)), route: [Xyz(15.0, 0.0, -50.0)])],"#;
    let mut party = Party::among(posts, 1, &[]);
    let guest = &mut party.guests[0];
    guest.take_pistol();
    guest.shoot_at(vector(&guest["guards"][0]["bones"]["head"]) + Vec3::Y * 0.08);
    party.until("the other searches", |all| all[0]["guards"][1]["state"] == "searching");
    party.all_send(json!({"frames": 60}));
    assert!(party.guests[0].was_told("found a guard down"));
    let guest = left_alone(&mut party);
    guest.events.clear();
    guest.send(json!({"frames": 30}));
    assert_eq!(guest["guards"][1]["state"], "searching");
    guest.send(json!({"frames": 12_000}));
    assert_eq!(guest["guards"][1]["state"], "wary");
    assert_eq!(causes(&guest.events, "noticed"), [""; 0]);
}
