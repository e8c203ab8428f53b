//! A newcomer with no invite asks the host, and both are shown a code.

use std::{
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use parapet::Start;
use parapet_net::{Code, Host, Invite, JoinError, JoinRequest, LocalGame, ask_to_join};

use super::stepped::polls;
use crate::staging::start_with;

/// The gate answers for as long as the first is kept.
fn listed_game() -> (Start, Host) {
    let (start, host) = start_with("").serving("127.0.0.1:0".parse().ok(), None).unwrap();
    host.take_requests();
    (start, host)
}

fn address_of(host: &Host) -> SocketAddr {
    host.local_invite().addresses[0]
}

struct Newcomer {
    shown: Arc<Mutex<Option<Code>>>,
    outcome: JoinHandle<Result<Invite, JoinError>>,
}

impl Newcomer {
    fn ask(address: SocketAddr) -> Self {
        let shown = Arc::<Mutex<_>>::default();
        let (game, code) =
            (LocalGame { host: Default::default(), addresses: vec![address] }, shown.clone());
        let show = move |it| *code.lock().unwrap() = Some(it);
        let ask = move || ask_to_join(&game, &"Ben".parse().unwrap(), &Default::default(), show);
        Self { shown, outcome: thread::spawn(ask) }
    }

    fn code(&self) -> Code {
        polls().find_map(|()| *self.shown.lock().unwrap()).unwrap()
    }
}

fn request_to(host: &Host) -> JoinRequest {
    polls().find_map(|()| host.requests().pop()).unwrap()
}

#[test]
fn both_see_one_code_and_the_invite_is_given_only_on_the_hosts_word() {
    let (_server, host) = listed_game();
    let codes = [false, true].map(|is_granted| {
        let newcomer = Newcomer::ask(address_of(&host));
        let request = request_to(&host);
        assert_eq!((request.code, request.name.as_str()), (newcomer.code(), "Ben"));
        assert!(!newcomer.outcome.is_finished());
        host.answer(&request, is_granted);
        assert_eq!(newcomer.outcome.join().unwrap().ok(), is_granted.then(|| host.local_invite()));
        request.code
    });
    assert_ne!(codes[0], codes[1]);
}

#[test]
fn someone_who_passes_for_each_to_the_other_leaves_them_with_different_codes() {
    let ((_server, host), (_decoy, between)) = (listed_game(), listed_game());
    let friend = Newcomer::ask(address_of(&between));
    let _in_their_name = Newcomer::ask(address_of(&host));
    assert_eq!(request_to(&between).code, friend.code());
    assert_ne!(request_to(&host).code, friend.code());
}

#[test]
fn a_host_key_that_is_changed_after_its_commitment_is_refused() {
    // The mark, a nonce of up to ten bytes and the kind of answer come before the key.
    const WITH_KEY: usize = 5 + 1 + 1 + 32;
    let (_server, host) = listed_game();
    let (relay, server) = (UdpSocket::bind("127.0.0.1:0").unwrap(), address_of(&host));
    relay.set_read_timeout(Some(Duration::from_secs(3))).unwrap();
    let newcomer = Newcomer::ask(relay.local_addr().unwrap());
    thread::spawn(move || {
        let (mut packet, mut player) = ([0; 512], server);
        while let Ok((length, from)) = relay.recv_from(&mut packet) {
            if from != server {
                player = from;
            } else if length >= WITH_KEY && !host.requests().is_empty() {
                packet[length - 1] ^= 1;
            }
            relay.send_to(&packet[..length], if from == server { player } else { server }).ok();
        }
    });
    assert!(matches!(newcomer.outcome.join().unwrap(), Err(JoinError::Interrupted)));
    assert_eq!(*newcomer.shown.lock().unwrap(), None);
}
