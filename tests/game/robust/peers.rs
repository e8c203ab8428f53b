//! What a server and a player send each other besides claims and verdicts. It is damaged, and
//! put into a real connection's inbox.

use std::fmt::Debug;

use bevy::prelude::*;
use miniz_oxide::deflate::compress_to_vec;
use parapet::Game;
use parapet_core::{Pose, avatar::Avatar, guard::Guard, time::Clock};
use parapet_net::{Connection, ConnectionEnded, Probe};
use rand::{RngExt, seq::IndexedRandom};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::{
    damage::{Tally, cases, damaged_bytes, damaged_text},
    under_cap,
};
use crate::{
    coop::{
        party::{PISTOL, level_with_pistol},
        stepped::{Server, polls},
    },
    harness::Player,
    measure::pitched,
    staging::level_text,
};

// The first byte of a message to a server.
const HELLO: u8 = 0;
const REPORT: u8 = 2;
const ARRIVED: u8 = 3;
// The first byte of one to a player.
const TURNED_AWAY: u8 = 0;
const WELCOME: u8 = 1;
const POSES: u8 = 3;
const ROSTER: u8 = 4;
const LEVEL: u8 = 5;

const FAR_GUARD: &str = r#"guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -150.0)))],"#;

fn encoded(message: impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(&message).unwrap()
}

fn without<Start: DeserializeOwned>(bytes: &[u8]) -> Vec<u8> {
    postcard::take_from_bytes::<Start>(bytes).unwrap().1.to_vec()
}

/// Milliseconds, two seconds apart and later than any real message, so that each case is news.
fn times() -> impl Iterator<Item = u64> {
    (1_000_000u64..).step_by(2000)
}

fn probe(player: &mut Player) -> Probe<'_> {
    player.game.world_mut().resource::<Connection>().probe()
}

/// The longest of the next twenty messages of that kind.
fn longest(kind: u8, mut listen: impl FnMut() -> Vec<Vec<u8>>) -> Vec<u8> {
    let heard = polls().flat_map(|()| listen()).filter(|bytes| bytes[0] == kind);
    heard.take(20).max_by_key(Vec::len).unwrap()
}

#[track_caller]
fn assert_finite(state: impl Debug, cause: &[u8]) {
    let state = format!("{state:?}");
    let mut words = state.split(|letter: char| !letter.is_alphanumeric());
    assert!(!words.any(|word| word == "NaN" || word == "inf"), "{cause:?} led to {state}");
}

#[track_caller]
fn step_soundly(player: &mut Player, cause: &[u8]) {
    player.step();
    player.take_events();
    let now = &player.now;
    assert_finite((&now.player, &now.players, &now.items, &now.guards, &now.targets), cause);
    assert_finite(player.game.world_mut().resource::<Clock>(), cause);
}

/// A game with one player in it, and two of their reports with the time taken off.
struct Scene {
    server: Server,
    player: Player,
    empty_handed: Vec<u8>,
    armed: Vec<u8>,
}

impl Scene {
    fn new() -> Self {
        let mut server = Server::of(&level_with_pistol(FAR_GUARD));
        let mut player = Player::from_start(server.admit(), 30.0);
        player.controls.hands.right.pose = Pose::new(PISTOL, pitched(68.0));
        let empty_handed = Self::next_report(&mut server, &mut player);
        server.until("the pistol is in reach", |server| {
            player.step();
            let is_near = |it: &Avatar| it.hands.right.pose.pos.distance(PISTOL) < 0.2;
            json!(player.now.player.reserve) != json!({})
                && server.all::<Avatar>().iter().any(is_near)
        });
        player.controls.hands.right.grip = 1.0;
        server.until("it is held", |server| {
            player.step();
            is_anyone_armed(server)
        });
        let armed = Self::next_report(&mut server, &mut player);
        Self { server, player, empty_handed, armed }
    }

    fn next_report(server: &mut Server, player: &mut Player) -> Vec<u8> {
        let report = longest(REPORT, || {
            player.step();
            let heard = server.probes()[0].intercept();
            heard.iter().for_each(|bytes| server.probes()[0].forge(bytes.clone()));
            server.step();
            heard
        });
        without::<(u8, u64)>(&report)
    }
}

fn is_anyone_armed(server: &mut Server) -> bool {
    server.all::<Avatar>().iter().any(|it| it.hands.right.holding.is_some())
}

/// It stays connected whatever it is told, so that one connection serves every case.
fn stubborn_player(server: &mut Server) -> Player {
    let game = Game::new(server.admit(), |app| {
        app.add_systems(SpawnScene, |mut partings: ResMut<Messages<ConnectionEnded>>| {
            partings.clear()
        });
        Ok(())
    });
    Player::from_game(game.unwrap(), 30.0)
}

#[test]
fn a_players_reports_greetings_and_arrivals() {
    under_cap(|| {
        let Scene { mut server, player: _connected, empty_handed, armed } = Scene::new();
        let (hello, arrived) =
            (encoded((HELLO, Some([7u8; 16]), "Ada")), encoded((ARRIVED, 0u8, 1.0f64)));
        let mut tally = Tally::default();
        for (mut rng, time) in cases(600).zip(times()) {
            let report = |time: u64, body: &[u8]| [encoded((REPORT, time)), body.to_vec()].concat();
            let messages = [
                damaged_bytes(&hello, &mut rng),
                damaged_bytes(&arrived, &mut rng),
                arrived.clone(),
                report(time, &empty_handed),
                report(time + 1000, &damaged_bytes(&armed, &mut rng)),
            ];
            messages.iter().for_each(|bytes| server.probes()[0].forge(bytes.clone()));
            server.step();
            assert_finite((server.all::<Avatar>(), server.all::<Guard>()), &messages.concat());
            tally.add(is_anyone_armed(&mut server));
        }
        tally.assert_mixed();
    });
}

#[test]
fn the_poses_of_partners_their_items_and_guards() {
    under_cap(|| {
        let Scene { mut server, player: mut partner, empty_handed, armed } = Scene::new();
        let alone = longest(POSES, || {
            server.step();
            probe(&mut partner).intercept()
        });
        let mut guards = without::<(u8, u8, u64)>(&alone);
        assert!(guards.pop() == Some(0) && guards[0] > 0, "it has guards, and no reports");
        let mut player = stubborn_player(&mut server);
        server.until("the partner is seen", |_| {
            player.step();
            player.now.players.len() == 1
        });
        let poses = |time: u64, guards: &[u8], report: &[u8]| {
            let from_first_player = encoded((1u8, 1u16, time));
            [encoded((POSES, 0u8, time)), guards.to_vec(), from_first_player, report.to_vec()]
                .concat()
        };
        let mut tally = Tally::default();
        for (mut rng, time) in cases(600).zip(times()) {
            let damaged = match rng.random_bool(0.3) {
                true => poses(time + 1000, &damaged_bytes(&guards, &mut rng), &armed),
                false => poses(time + 1000, &guards, &damaged_bytes(&armed, &mut rng)),
            };
            probe(&mut player).forge(poses(time, &guards, &empty_handed));
            probe(&mut player).forge(damaged.clone());
            step_soundly(&mut player, &damaged);
            tally.add(player.now.players[0].right.holding.is_some());
        }
        tally.assert_mixed();
    });
}

#[test]
fn rosters_welcomes_and_rejections() {
    under_cap(|| {
        let mut server = Server::of(&level_text(""));
        let mut player = stubborn_player(&mut server);
        let roster = |players: &[u16]| {
            let named: Vec<_> = players.iter().map(|&player| (player, "Ada")).collect();
            encoded((ROSTER, named, [7u8; 16]))
        };
        let mut size_after = |bytes: Vec<u8>| {
            probe(&mut player).intercept();
            probe(&mut player).forge(roster(&[1]));
            probe(&mut player).forge(bytes.clone());
            step_soundly(&mut player, &bytes);
            player.game.world_mut().resource::<Connection>().roster.len()
        };
        assert_eq!(size_after(roster(&[1, 2, 3, 4])), 4);
        for impossible in [&[1, 2, 3, 4, 5][..], &[1, 2, 2], &[0, 1]] {
            assert_eq!(size_after(roster(impossible)), 1, "{impossible:?}");
        }
        let good = [
            roster(&[1, 2, 7]),
            encoded((WELCOME, 2u16, 1u8, 9u64, ("trial", "()", 0u8, 0.0f64))),
            encoded((TURNED_AWAY, 2u8)),
        ];
        let mut tally = Tally::default();
        for mut rng in cases(600) {
            tally.add(size_after(damaged_bytes(good.choose(&mut rng).unwrap(), &mut rng)) > 1);
        }
        tally.assert_mixed();
    });
}

#[test]
fn levels_from_a_server() {
    under_cap(|| {
        let mut server = Server::of(&level_text(""));
        let mut player = stubborn_player(&mut server);
        let (sample, mut clock) = (include_str!("../samples/level_v1.ron"), times());
        let mut is_loaded = |text: &str, began_at: f64| {
            let time = clock.next().unwrap();
            let (name, nobody) = (time.to_string(), (0u8, 0u8));
            probe(&mut player).forge(encoded((
                LEVEL,
                &name,
                compress_to_vec(text.as_bytes(), 1),
                1u8,
                began_at,
            )));
            probe(&mut player).forge(encoded((POSES, 1u8, time, nobody)));
            (0..3).for_each(|_| step_soundly(&mut player, text.as_bytes()));
            player.now.level == name
        };
        assert!(is_loaded(sample, 5.0));
        assert!(!is_loaded(sample, f64::NAN) && !is_loaded(sample, f64::NEG_INFINITY));
        assert!(!is_loaded(&format!("{sample}{}", " ".repeat(12 << 20)), 5.0));
        let mut tally = Tally::default();
        for mut rng in cases(40) {
            let text = damaged_text(sample, &mut rng);
            let began_at = *[0.0, 5.0, -1.0, f64::MAX, f64::MIN].choose(&mut rng).unwrap();
            tally.add(is_loaded(&String::from_utf8_lossy(&text), began_at));
        }
        tally.assert_mixed();
    });
}

#[test]
fn a_player_takes_a_long_message_and_leaves_at_the_start_of_a_huge_one() {
    under_cap(|| {
        let mut server = Server::of(&level_text(""));
        let mut player = Player::from_start(server.admit(), 30.0);
        server.probes()[0].send(vec![u8::MAX; 200_000]);
        server.until("it has arrived", |_| {
            probe(&mut player).intercept().iter().any(|it| it.len() == 200_000)
        });
        player.step();
        assert!(player.game.world_mut().contains_resource::<Connection>());
        server.probes()[0].send(vec![u8::MAX; 7_000_000]);
        server.until("they have left", |_| {
            player.step();
            !player.game.world_mut().contains_resource::<Connection>()
        });
    });
}
