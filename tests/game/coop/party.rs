//! A server, and players who each run `drive`.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::of_type,
    measure::{facing, pitched, pose, vector},
    process::{Running, text},
    staging::level_text,
};

pub const TORSO: Vec3 = Vec3::new(0.0, 1.2, -8.0);
/// Between the first two players, and within reach of both.
pub const PISTOL: Vec3 = Vec3::new(0.45, 1.3, -0.4);
/// Only a fault takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Party {
    pub server: Running,
    pub invite: String,
    pub guests: Vec<Guest>,
    _folder: Option<TempDir>,
}

/// It derefs to the latest snapshot.
#[derive(Deref)]
pub struct Guest {
    pub process: Running,
    #[deref]
    now: Value,
    /// All of them so far.
    pub events: Vec<Value>,
}

pub fn level_with_pistol(fields: &str) -> String {
    level_text(&format!(r#"guns: [("pistol", (at: Xyz(0.45, 1.3, -0.4)))], {fields}"#))
}

impl Party {
    pub fn with_second_down() -> Self {
        let mut party = Self::of(2, &["--friendly-fire"]);
        party.guests[0].take_pistol();
        for _ in 0..2 {
            let head = vector(&party.guests[1]["player"]["head"]["pos"]);
            party.guests[0].shoot_at(head);
        }
        party.until("one is down", |all| all[1]["player"]["mode"] == "down");
        party
    }

    pub fn of(players: usize, options: &[&str]) -> Self {
        Self::among("targets: [(Falling, (at: Xyz(0.0, 0.0, -8.0)))],", players, options)
    }

    /// `fields` are those of the level, besides its pistol.
    pub fn among(fields: &str, players: usize, options: &[&str]) -> Self {
        Self::in_level(&level_with_pistol(fields), players, options)
    }

    pub fn in_level(contents: &str, players: usize, options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let level = folder.path().join("level.ron");
        std::fs::write(&level, contents).unwrap();
        let mut party = Self::served(&[&["--level", text(&level)], options].concat());
        party._folder = Some(folder);
        for _ in 0..players {
            party.join();
        }
        party
    }

    /// With nobody in it yet.
    pub fn served(options: &[&str]) -> Self {
        let mut server = Running::start(&[&["serve", "--bind", "127.0.0.1:0"], options].concat());
        let invite = server.read_line().unwrap().strip_prefix("invite: ").unwrap().into();
        Self { server, invite, guests: Vec::new(), _folder: None }
    }

    pub fn join(&mut self) {
        self.join_as("");
    }

    pub fn join_as(&mut self, name: &str) {
        self.join_with(&["--name", name]);
    }

    pub fn join_with(&mut self, options: &[&str]) {
        self.guests.push(Guest::start(&[&["--join", &self.invite], options].concat()));
        self.until("everyone sees everyone", |all| {
            let sees_all = |guest: &Guest| guest.list("players").len() == all.len() - 1;
            all.iter().all(|guest| sees_all(guest) && guest["player"]["reserve"] != json!({}))
        });
    }

    /// Everyone plays on, since a player who runs no frames sends no poses.
    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&[Guest]) -> bool) {
        until(&mut self.guests, what, is_so);
    }

    /// They all have the line before any is waited for, so they act at once.
    pub fn all_send(&mut self, line: Value) {
        all_send(&mut self.guests, line);
    }
}

#[track_caller]
pub fn until(guests: &mut [Guest], what: &str, is_so: impl Fn(&[Guest]) -> bool) {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        all_send(guests, json!({"frames": 2}));
        if is_so(guests) {
            return;
        }
    }
    let seen: Vec<_> = guests.iter().map(|guest| guest.now.to_string()).collect();
    panic!("it never came about that {what}:\n{}", seen.join("\n"));
}

pub fn all_send(guests: &mut [Guest], line: Value) {
    for guest in guests.iter_mut() {
        guest.process.write(format!("{line}\n"));
    }
    guests.iter_mut().for_each(Guest::read);
}

impl Guest {
    pub fn start(options: &[&str]) -> Self {
        Self::of(Running::start(&[&["drive", "--hz", "30"], options].concat()))
    }

    pub fn of(process: Running) -> Self {
        Self { process, now: Value::Null, events: Vec::new() }
    }

    pub fn was_told(&self, words: &str) -> bool {
        of_type(&self.events, "notice")
            .any(|notice| notice["text"].as_str().unwrap().contains(words))
    }

    pub fn send(&mut self, line: Value) {
        self.process.write(format!("{line}\n"));
        self.read();
    }

    fn read(&mut self) {
        self.now = self.process.reply();
        self.events.extend_from_slice(self.now["events"].as_array().expect("a snapshot"));
    }

    pub fn list(&self, field: &str) -> &[Value] {
        self.now[field].as_array().unwrap()
    }

    pub fn pistol(&self) -> &Value {
        self.list("items").iter().find(|item| item["kind"] == "pistol").unwrap()
    }

    pub fn holds_pistol(&self) -> bool {
        self.now["player"]["right"]["holding"] == self.pistol()["id"]
    }

    /// Another player, as drawn here.
    pub fn view_of(&self, other: &Guest) -> &Value {
        self.list("players").iter().find(|seen| seen["id"] == other["player"]["id"]).unwrap()
    }

    /// Puts a hand at a pose in the world, and leaves it for a moment.
    pub fn put(&mut self, side: Side, to: Pose) {
        let name = if side == Side::Left { "left" } else { "right" };
        self.send(json!({name: to.within(pose(&self.now["player"]["origin"])), "frames": 4}));
    }

    pub fn reach_for_pistol(&mut self) {
        self.put(Side::Right, Pose::new(vector(&self.pistol()["pos"]), pitched(68.0)));
    }

    pub fn take_pistol(&mut self) {
        self.reach_for_pistol();
        self.send(json!({"right": {"grip": 1}, "frames": 6}));
        assert!(self.holds_pistol());
    }

    /// From the pistol's first place, and waits out the recoil.
    pub fn shoot_at(&mut self, point: Vec3) {
        let sockets = &self.pistol()["sockets"];
        let grip = pose(&sockets["grip"]).within(pose(&sockets["muzzle"]));
        self.put(Side::Right, facing(PISTOL, point) * grip);
        self.send(json!({"right": {"trigger": 1}}));
        self.send(json!({"right": {"trigger": 0}, "frames": 11}));
    }
}

/// To within what a report's rounding allows.
pub fn is_same_pose(a: &Value, b: &Value) -> bool {
    let (a, b) = (pose(a), pose(b));
    a.pos.distance(b.pos) < 0.002 && a.rot.dot(b.rot).abs() > 0.9999
}

/// Whether everyone has the same items, in the same places and with the same rounds.
pub fn agree_on_items(all: &[Guest]) -> bool {
    let is_same = |(a, b): (&Value, &Value)| {
        let fields = ["id", "kind", "rounds", "chambered", "magazine", "counter"];
        is_same_pose(a, b) && fields.iter().all(|&field| a[field] == b[field])
    };
    all.windows(2).all(|pair| {
        let (a, b) = (pair[0].list("items"), pair[1].list("items"));
        a.len() == b.len() && a.iter().zip(b).all(is_same)
    })
}
