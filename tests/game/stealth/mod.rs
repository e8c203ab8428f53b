//! Light, evidence, security, the guards' tactics and the courier's tools.

mod alarm;
mod devices;
mod evidence;
mod keyboard;
mod light;
mod sharing;
mod tactics;
mod tools;

use parapet::DeviceState;

use crate::guards::prelude::*;

const NIGHT: &str = "weather: RainyNight,";
/// Over everything near the origin, so that no sky or rain gets in.
const ROOF: &str = "(at: Xyz(0.0, 4.2, 0.0), size: Xyz(300.0, 0.4, 300.0)),";
/// It hangs from that roof, a little ahead.
const LAMP: &str = r#"parts: [(part: "ceiling_light", at: Xyz(0.0, 4.0, -2.0))],"#;
/// At chest height within reach, and it cuts a supply everywhere.
fn lever_for(supply: &str) -> String {
    format!(
        r#"mechanisms: [(kind: "lever", spot: (at: Xyz(0.0, 1.3, -0.6)), name: "cut")],
        circuits: [(feeds: {supply}, from: Xyz(-99.0, -9.0, -99.0), to: Xyz(99.0, 99.0, 99.0), needs: [Off("cut")])],"#
    )
}

fn xyz(point: Vec3) -> String {
    format!("Xyz({:?}, {:?}, {:?})", point.x, point.y, point.z)
}

fn block(at: Vec3, size: Vec3) -> String {
    format!("(at: {}, size: {}),", xyz(at), xyz(size))
}

/// A level's field.
fn guards(posts: &[(&str, Vec3, f32)]) -> String {
    let entry = |&(kind, at, yaw): &(&str, Vec3, f32)| {
        format!(r#"(kind: "{kind}", post: (at: {}, yaw: Degrees({yaw:?}))),"#, xyz(at))
    };
    format!("guards: [{}],", posts.iter().map(entry).collect::<String>())
}

/// A mission that is never won, so that snapshots have the alarm's level.
const MISSION: &str = r#"mission: (name: "Job", objectives: [(words: "Go", goal: Reach(at: Xyz(900.0, 0.0, 0.0), radius: Metres(1.0)))]),"#;

fn scene(blocks: &str, fields: &[&str]) -> Player {
    let mut player = tough_player(floor_with(blocks, &fields.concat()));
    player.run(0.2);
    player
}

fn armed(blocks: &str, fields: &[&str], gun: &str) -> Shooter {
    let start = floor_with(blocks, &fields.concat()).editing("tuning/combat.ron", &[TOUGH]);
    Shooter::arm(Player::from_start(start, 45.0), gun, Side::Right)
}

fn alarm(now: &Snapshot) -> u8 {
    now.mission.as_ref().unwrap().alarm
}

fn device<'a>(now: &'a Snapshot, kind: &str) -> &'a DeviceState {
    now.devices.iter().find(|it| it.kind == kind).unwrap()
}

fn chest_of(nth: usize) -> impl Fn(&Snapshot) -> Vec3 {
    move |now| now.guards[nth].bones["chest"]
}

fn noticed(why: &str) -> impl Fn(&Snapshot) -> bool {
    move |now| causes(&now.events, "noticed").contains(&why)
}

impl Player {
    fn notices(&mut self) -> Vec<String> {
        self.take("notice").iter().map(|it| it["text"].as_str().unwrap().into()).collect()
    }
}
