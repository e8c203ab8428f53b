//! Neither end can make the other hold much. Both are our own, on loopback.

use bevy::prelude::*;
use parapet_core::{
    Id, Pose,
    authority::Verdict,
    avatar::Avatar,
    item::{CORE, ItemKind, ItemRecord, Ownership},
};
use parapet_net::{Connection, Probe};

use super::stepped::{Server, polls};
use crate::{harness::Player, staging::level_text};

const VERDICTS: u8 = 2;

fn game() -> (Server, Player) {
    let mut server = Server::of(&level_text(""));
    let player = Player::from_start(server.admit(), 30.0);
    server.until("they are in", |server| server.all::<Avatar>().len() == 1);
    (server, player)
}

fn probe(player: &mut Player) -> Probe<'_> {
    player.game.world_mut().resource::<Connection>().probe()
}

fn is_connected(player: &mut Player) -> bool {
    player.step_unseen();
    player.game.world_mut().contains_resource::<Connection>()
}

/// Later chunks of the stream, while the one that is due never comes.
fn hold_back(probe: &Probe, numbers: std::ops::Range<u16>) {
    for number in numbers {
        probe.send_chunk(number, vec![0; 1000]);
        polls().next();
    }
}

#[test]
fn a_player_who_holds_back_a_message_is_cut_off_beyond_a_quarter_of_a_megabyte() {
    let (mut server, mut player) = game();
    hold_back(&probe(&mut player), 50..250);
    server.step();
    assert_eq!(server.all::<Avatar>().len(), 1);
    hold_back(&probe(&mut player), 250..300);
    server.until("they have gone", |server| server.all::<Avatar>().is_empty());
}

#[test]
fn a_host_who_holds_back_a_message_is_left() {
    let (mut server, mut player) = game();
    hold_back(&server.probes()[0], 50..250);
    assert!(is_connected(&mut player));
    hold_back(&server.probes()[0], 250..300);
    assert!(polls().any(|()| !is_connected(&mut player)));
}

#[test]
fn a_player_who_begins_a_message_of_over_16_kib_is_cut_off() {
    let (mut server, mut player) = game();
    probe(&mut player).send(vec![u8::MAX; 16 << 10]);
    assert!(polls().any(|()| server.probes()[0].intercept().iter().any(|it| it.len() == 16 << 10)));
    probe(&mut player).send(vec![u8::MAX; 17 << 10]);
    server.until("they have gone", |server| server.all::<Avatar>().is_empty());
}

#[test]
fn neither_end_puts_fragments_together() {
    let (mut server, mut player) = game();
    let is_heard = |from: &Probe, to: &Probe| {
        [3000, 900].into_iter().for_each(|length| from.send_unreliably(vec![u8::MAX; length]));
        from.send(vec![u8::MAX; 7]);
        let heard = polls().flat_map(|()| to.intercept()).map(|bytes| bytes.len());
        heard
            .take_while(|&length| length != 7)
            .chain(polls().take(30).flat_map(|()| to.intercept()).map(|it| it.len()))
            .any(|length| length == 3000)
    };
    let (hosts, players) = (&server.probes()[0], &probe(&mut player));
    assert!(!is_heard(hosts, players) && !is_heard(players, hosts));
}

#[test]
fn a_player_who_floods_a_stalled_server_is_cut_off_alone() {
    let (mut server, mut flooder) = game();
    let mut other = Player::from_start(server.admit(), 30.0);
    (0..40).for_each(|_| probe(&mut flooder).send(vec![u8::MAX; 16 << 10]));
    assert!(polls().any(|()| is_connected(&mut other) && !is_connected(&mut flooder)));
    server.until("only one has gone", |server| server.all::<Avatar>().len() == 1);
}

#[test]
fn a_host_cannot_make_a_player_keep_items_without_end() {
    let (_server, mut player) = game();
    for batch in 1..40u64 {
        let core = |nth| {
            let (id, pose) = (Id((batch * 256 + nth) << 16), Pose::at(Vec3::X * 50.0));
            let record = ItemRecord {
                id,
                kind: ItemKind::Thing(CORE.into()),
                ownership: Ownership::Resting,
                pose,
                rounds: 0,
            };
            Verdict::Item { by: None, record }
        };
        let verdicts: Vec<_> = (0..256).map(core).collect();
        probe(&mut player).forge(postcard::to_stdvec(&(VERDICTS, verdicts)).unwrap());
        player.step_unseen();
    }
    let world = player.game.world_mut();
    assert_eq!(world.query::<&ItemKind>().iter(world).count(), 8192);
}
