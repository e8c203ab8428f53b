//! What a server of our own, on loopback, withstands. It is in a process of its own, so that its
//! memory can be read, which needs Linux.
#![cfg(target_os = "linux")]

use std::{
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;
use parapet::Start;
use parapet_core::{
    Id, PlayerId, Pose,
    authority::Claim,
    avatar::Avatar,
    cue::CueKind,
    damage::{Blow, Zone},
};
use parapet_net::{Connection, Identity, Invite};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;

use super::{party::*, stepped::Server};
use crate::{
    harness::{Player, count},
    staging::{built_in, level_text},
};

/// Kilobytes by which an allocator's own slack may differ between two readings.
const SLACK: u64 = 1500;

fn memory_of(party: &Party) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", party.server.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

/// The first round lets buffers reach their size. Through the others the memory must stay level,
/// and afterwards the one honest player must still be able to shoot.
fn withstands(party: &mut Party, mut abuse: impl FnMut(&mut ChaCha8Rng)) {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let readings = [1, 3].map(|rounds| {
        (0..rounds).for_each(|_| abuse(&mut rng));
        party.all_send(json!({"frames": 30}));
        memory_of(party)
    });
    assert!(readings[1] < readings[0] + SLACK, "kilobytes: {readings:?}");
    let guest = &mut party.guests[0];
    assert_eq!(guest.pistol()["counter"]["rounds"], 16);
    guest.take_pistol();
    guest.shoot_at(TORSO);
    party.until("an honest shot has hit", |all| {
        count(&all[0].events, "hit") == 1 && all[0]["co_op"] == true
    });
}

fn invite_of(party: &Party) -> Invite {
    party.invite.parse().unwrap()
}

fn stranger() -> UdpSocket {
    UdpSocket::bind("127.0.0.1:0").unwrap()
}

fn noise(rng: &mut ChaCha8Rng, longest: usize) -> Vec<u8> {
    (0..rng.random_range(0..=longest)).map(|_| rng.random()).collect()
}

/// Passes packets between one player and the server, and keeps what the player sends.
struct Tap {
    socket: UdpSocket,
    server: SocketAddr,
    heard: Arc<Mutex<Vec<Vec<u8>>>>,
    /// While this is set, nothing reaches the player.
    is_one_way: Arc<AtomicBool>,
}

impl Tap {
    /// The invite then leads through it.
    fn on(invite: &mut Invite) -> Self {
        let (socket, heard) = (stranger(), Arc::<Mutex<Vec<_>>>::default());
        let is_one_way = Arc::<AtomicBool>::default();
        let server = std::mem::replace(&mut invite.addresses[0], socket.local_addr().unwrap());
        let (relay, kept, is_cut) =
            (socket.try_clone().unwrap(), heard.clone(), is_one_way.clone());
        relay.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        thread::spawn(move || {
            let (mut packet, mut player) = ([0; 2048], server);
            while let Ok((length, from)) = relay.recv_from(&mut packet) {
                if from != server {
                    player = from;
                    kept.lock().unwrap().push(packet[..length].to_vec());
                    relay.send_to(&packet[..length], server).ok();
                } else if !is_cut.load(Ordering::Relaxed) {
                    relay.send_to(&packet[..length], player).ok();
                }
            }
        });
        Self { socket, server, heard, is_one_way }
    }

    /// Joins the party through it.
    fn on_new_guest(party: &mut Party) -> Self {
        let mut invite = invite_of(party);
        let tap = Self::on(&mut invite);
        party.invite = invite.to_string();
        party.join();
        tap
    }
}

#[test]
fn garbage_and_a_flood_of_handshakes_from_many_strangers_leave_nothing_behind() {
    let mut party = Party::of(0, &[]);
    let tap = Tap::on_new_guest(&mut party);
    let joining: Vec<_> = tap.heard.lock().unwrap().iter().take(6).cloned().collect();
    withstands(&mut party, |rng| {
        for _ in 0..1500 {
            let socket = stranger();
            let handshake = [&joining[0][..6], &noise(rng, 400)].concat();
            for packet in
                [noise(rng, 1400), vec![rng.random(); 60_000], handshake].iter().chain(&joining)
            {
                socket.send_to(packet, tap.server).unwrap();
            }
            thread::sleep(Duration::from_micros(200));
        }
    });
    assert!(party.guests[0].list("players").is_empty());
}

#[test]
fn packets_that_are_replayed_cut_and_altered_from_a_players_own_address() {
    let mut party = Party::of(0, &[]);
    let tap = Tap::on_new_guest(&mut party);
    party.guests[0].send(json!({"held": ["mark"], "frames": 30}));
    let heard = tap.heard.lock().unwrap().clone();
    withstands(&mut party, |rng| {
        for _ in 0..300 {
            let mut packet = heard[rng.random_range(0..heard.len())].clone();
            let at = rng.random_range(0..packet.len());
            match rng.random_range(0..4) {
                0 => packet.truncate(at),
                1 => packet[at] ^= 1 << rng.random_range(0..8),
                2 => packet[0] = rng.random(),
                _ => {}
            }
            tap.socket.send_to(&packet, tap.server).unwrap();
            thread::sleep(Duration::from_millis(4));
        }
    });
    assert_eq!(count(&party.guests[0].events, "marker"), 1);
}

/// A player with a real invite, whose messages are forged.
struct Forger(Player);

impl Forger {
    const CLAIMS: u8 = 1;
    const REPORT: u8 = 2;

    fn join(party: &Party) -> Self {
        Self(Player::from_start(Start::join(&invite_of(party), built_in()).unwrap(), 30.0))
    }

    /// Returns false once the server has turned them out.
    fn send(&mut self, messages: impl IntoIterator<Item = Vec<u8>>) -> bool {
        self.0.step_unseen();
        let connection = self.0.game.world_mut().get_resource::<Connection>();
        connection.map(|it| messages.into_iter().for_each(|bytes| it.probe().send(bytes))).is_some()
    }

    fn claims(claims: &[Claim]) -> Vec<u8> {
        postcard::to_stdvec(&(Self::CLAIMS, claims)).unwrap()
    }
}

fn impossible_claim(rng: &mut ChaCha8Rng) -> Claim {
    let mut wild = || [f32::NAN, f32::INFINITY, f32::MIN, 1e20, -1.0, 0.0][rng.random_range(0..6)];
    let (pos, dir, speed) =
        (Vec3::new(wild(), wild(), wild()), Vec3::new(wild(), wild(), wild()), wild());
    // The level's gun, its magazine and its target, a player, or nothing at all.
    let mut id = || Id([1 << 16, 2 << 16, 3 << 16, 1, rng.random()][rng.random_range(0..5)]);
    let (item, other, seen_at) = (id(), id(), f64::from(speed));
    let claims = [
        Claim::Accept { item: Id(rng.random()), from: PlayerId(rng.random()) },
        Claim::Release { item },
        Claim::Rest { item, pose: Pose::new(pos, Quat::from_vec4(dir.extend(speed))) },
        Claim::Draw { magazine: other, gun: "pistol".into(), rounds: rng.random() },
        Claim::Draw { magazine: item, gun: "../nothing".into(), rounds: 1 },
        Claim::Stow { item },
        Claim::Seat { magazine: item, gun: other },
        Claim::Unseat { magazine: item },
        Claim::Feed { gun: item },
        Claim::Extract { gun: item, round: other },
        Claim::Shot { gun: item, from: pos, dir, seen_at, saw_hit: Some((other, Zone::Head)) },
        Claim::Shot { gun: item, from: PISTOL, dir: Vec3::NEG_Z, seen_at: 1.0, saw_hit: None },
        Claim::Blow {
            with: Blow::Gun,
            target: item,
            zone: Zone::Head,
            pos,
            velocity: dir,
            seen_at,
        },
        Claim::Fall { speed, is_rolled: false },
        Claim::HeavyLanding { pos: pos + 50.0 },
        Claim::Cue { kind: CueKind::Clatter, pos },
        Claim::Mark { pos, guard: Some(other) },
        Claim::Audit { items: vec![item; 12], serial: rng.random() },
    ];
    claims[rng.random_range(0..claims.len())].clone()
}

#[test]
fn impossible_claims_wild_poses_and_nonsense_from_a_player_who_has_the_invite() {
    let level = r#"targets: [(Falling, (at: Xyz(0.0, 0.0, -8.0)))],
        guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -150.0)))],"#;
    let mut party = Party::among(level, 1, &[]);
    let mut forger = Forger::join(&party);
    withstands(&mut party, |rng| {
        for _ in 0..50 {
            // A fall is the one of them that may be believed, and hurts only the forger.
            let claims: Vec<_> = (0..12)
                .map(|_| impossible_claim(rng))
                .filter(|it| !matches!(it, Claim::Fall { speed: 1e19.., .. }))
                .collect();
            let small: Vec<u8> = (0..120).map(|_| rng.random_range(0..3)).collect();
            let report = [&[Forger::REPORT][..], &noise(rng, 12), &small].concat();
            assert!(forger.send([Forger::claims(&claims), report, noise(rng, 200)]));
            thread::sleep(Duration::from_millis(33));
        }
    });
}

#[test]
fn a_player_who_floods_the_server_with_claims_is_removed_and_told_why() {
    let mut party = Party::of(1, &[]);
    let mut forger = Forger::join(&party);
    let flood = Forger::claims(&vec![Claim::Release { item: Id(0) }; 400]);
    for _ in 0..300 {
        party.all_send(json!({}));
        if !forger.send([flood.clone()]) {
            break;
        }
    }
    forger.0.step();
    let told = |event: &serde_json::Value| {
        event["text"].as_str().is_some_and(|it| it.contains("sending too much"))
    };
    assert!(forger.0.take_events().iter().any(told));
    party.until("they have gone", |all| {
        all[0].list("players").is_empty() && all[0]["co_op"] == true
    });
}

#[test]
fn players_who_come_and_go_without_end_leave_nothing_behind() {
    let mut party = Party::of(1, &[]);
    let (invite, assets) = (invite_of(&party), built_in());
    withstands(&mut party, |rng| {
        for _ in 0..8 {
            let name = rng.random::<u32>().to_string().parse().unwrap();
            let me = Identity { name, secret: Some(rng.random()) };
            Connection::join(&invite, &assets, &me, &default(), drop).map(drop).unwrap();
        }
    });
}

#[test]
fn a_player_who_acknowledges_nothing_is_cut_off_and_one_who_is_still_loading_is_not() {
    let mut server = Server::of(&level_text(""));
    let loading = server.admit();
    let tap = Tap::on(&mut server.invite);
    let mut deaf = Player::from_start(server.admit(), 30.0);
    tap.is_one_way.store(true, Ordering::Relaxed);
    // A minute's worth of small messages, and then a little over the limit of 8 MiB.
    for probe in server.probes() {
        (0..2200).for_each(|_| probe.send(vec![u8::MAX]));
    }
    (0..9).for_each(|_| server.probes()[1].send(vec![u8::MAX; 1 << 20]));
    server.until("one has gone", |server| server.all::<Avatar>().len() == 1);
    deaf.step();
    deaf.step();
    assert!(deaf.now.co_op, "it was the server that ended it, and not their own timeout");

    let mut loaded = Player::from_start(loading, 30.0);
    server.until("the other is given their gear", |_| {
        loaded.step();
        json!(loaded.now.player.reserve) != json!({})
    });
    assert!(loaded.now.co_op && server.all::<Id>().contains(&PlayerId::FIRST.into()));
}
