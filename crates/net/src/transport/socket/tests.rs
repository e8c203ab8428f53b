//! Which packets a server's socket hands to lightyear, and how long it keeps a link.

use std::{sync::mpsc, thread};

use bevy::ecs::system::RunSystemOnce;

use super::*;
use crate::transport::{
    handshake::{HandshakeReply, HandshakeRequest, REQUEST_LENGTH, digest},
    tests::{PATIENCE, loopback, reply_in, request_packet},
};

/// The first byte of a packet of messages, with one byte of sequence number.
const PAYLOAD: u8 = 0x15;

struct Rig {
    world: World,
    address: SocketAddr,
    gate: Arc<Mutex<Gate>>,
}

impl Rig {
    fn new() -> Self {
        let (mut world, udp) = (World::new(), bind(loopback()).unwrap());
        let (address, gate) = (udp.local_addr().unwrap(), Arc::new(Mutex::new(Gate::new())));
        let server = world.spawn(NetcodeServer::new(default())).id();
        world.insert_resource(SocketIo::of_server(udp, gate.clone(), server));
        Self { world, address, gate }
    }

    fn stranger(&self) -> UdpSocket {
        let socket = bind(loopback()).unwrap();
        socket.connect(self.address).unwrap();
        socket
    }

    fn exchange(&mut self, from: &UdpSocket, request: HandshakeRequest) -> HandshakeReply {
        from.send(&request_packet(request)).unwrap();
        let (mut packet, start) = ([0; REQUEST_LENGTH], Instant::now());
        while from.recv(&mut packet).is_err() {
            assert!(start.elapsed() < PATIENCE);
            self.world.run_system_once(receive).unwrap();
        }
        reply_in(&packet)
    }

    fn enter(&mut self, from: &UdpSocket) -> HandshakeReply {
        let HandshakeReply::Cookie(cookie) = self.exchange(from, HandshakeRequest::GetCookie)
        else {
            panic!("no cookie")
        };
        let proof = digest("proof", &[&self.gate.lock().unwrap().secret, &cookie]);
        self.exchange(from, HandshakeRequest::Enter { cookie, proof })
    }

    fn player(&mut self) -> UdpSocket {
        let socket = self.stranger();
        assert!(matches!(self.enter(&socket), HandshakeReply::Open(_)));
        socket
    }

    fn is_passed_on(&mut self, from: &UdpSocket, packet: &[u8]) -> bool {
        from.send(packet).unwrap();
        // By the time that this is answered, the packet has been read.
        self.exchange(from, HandshakeRequest::GetCookie);
        let mut links = self.world.query::<&mut Link>();
        links.iter_mut(&mut self.world).any(|mut link| link.recv.pop().is_some())
    }

    fn links(&mut self) -> usize {
        self.world.query::<&LinkActivity>().iter(&self.world).count()
    }

    fn only_link(&mut self) -> EntityWorldMut<'_> {
        let link = self.world.query_filtered::<Entity, With<LinkActivity>>().single(&self.world);
        self.world.entity_mut(link.unwrap())
    }
}

#[test]
fn only_an_address_that_has_shown_the_invite_reaches_lightyear() {
    let mut rig = Rig::new();
    let (player, stranger) = (rig.player(), rig.stranger());
    assert!(rig.is_passed_on(&player, &[PAYLOAD]));
    assert!(!rig.is_passed_on(&stranger, &[PAYLOAD]));
}

#[test]
fn a_players_packet_of_over_1300_bytes_is_dropped() {
    let mut rig = Rig::new();
    let player = rig.player();
    let is_passed_on = [1300, 1301, 8000].map(|it| rig.is_passed_on(&player, &vec![PAYLOAD; it]));
    assert_eq!(is_passed_on, [true, false, false]);
}

#[test]
fn a_packet_is_of_a_kind_that_players_send_with_one_to_eight_bytes_of_sequence() {
    let mut rig = Rig::new();
    let player = rig.player();
    let passed: Vec<_> = (0..=u8::MAX).filter(|&it| rig.is_passed_on(&player, &[it])).collect();
    let numbered = (1..=8).flat_map(|length| (3..=6).map(move |kind| length << 4 | kind));
    assert_eq!(passed, [0].into_iter().chain(numbered).collect::<Vec<u8>>());
    assert!(!rig.is_passed_on(&player, &[]));
}

#[test]
fn a_player_is_heard_200_times_in_a_second_and_again_in_the_next() {
    let mut rig = Rig::new();
    let player = rig.player();
    // Its first second then lasts for the whole test.
    rig.only_link().get_mut::<LinkActivity>().unwrap().opened += Duration::from_secs(3600);
    assert_eq!((0..210).filter(|_| rig.is_passed_on(&player, &[PAYLOAD])).count(), 200);
    rig.only_link().get_mut::<LinkActivity>().unwrap().opened =
        Instant::now() - Duration::from_secs(1);
    assert!(rig.is_passed_on(&player, &[PAYLOAD]));
}

#[test]
fn an_address_has_one_link_however_often_it_asks() {
    let mut rig = Rig::new();
    let player = rig.player();
    assert!(matches!(rig.enter(&player), HandshakeReply::Open(_)));
    assert_eq!(rig.links(), 1);
}

#[test]
fn a_seventeenth_address_is_told_that_there_is_no_room() {
    let mut rig = Rig::new();
    let _players: Vec<_> = (0..16).map(|_| rig.player()).collect();
    let late = rig.stranger();
    assert!(matches!(rig.enter(&late), HandshakeReply::Full));
    assert_eq!(rig.links(), 16);
}

fn is_kept(is_connected: bool, change: impl FnOnce(&mut LinkActivity)) -> bool {
    let mut rig = Rig::new();
    let _player = rig.player();
    if is_connected {
        rig.only_link().insert((RemoteId(PeerId::Netcode(1)), Connected));
    }
    change(&mut rig.only_link().get_mut::<LinkActivity>().unwrap());
    rig.world.run_system_once(expire_links).unwrap();
    rig.links() == 1
}

#[test]
fn a_link_ends_when_it_is_silent_or_closed_or_never_connects() {
    let long = TIMEOUT + Duration::from_secs(2);
    assert!(is_kept(false, |_| {}) && is_kept(true, |it| it.opened -= long));
    assert!(!is_kept(true, |it| it.last_heard -= long));
    assert!(!is_kept(true, |it| it.closes = Some(Instant::now())));
    assert!(!is_kept(false, |it| it.opened -= long));
}

#[test]
fn lightyear_is_reset_when_the_last_link_ends_and_not_before() {
    let mut rig = Rig::new();
    let _players = [rig.player(), rig.player()];
    let is_reset = [(); 2].map(|()| {
        let world = &mut rig.world;
        world.query::<&mut LinkActivity>().iter_mut(world).next().unwrap().closes =
            Some(Instant::now());
        world.clear_trackers();
        world.run_system_once(expire_links).unwrap();
        world.query::<Ref<NetcodeServer>>().single(world).unwrap().is_changed()
    });
    assert_eq!(is_reset, [false, true]);
}

#[test]
fn a_poll_ends_though_the_socket_never_runs_dry() {
    // Every read of a stream that is not connected fails, and none would block.
    let endless = RawSocket::new(Domain::IPV4, Type::STREAM, None).unwrap().into();
    let (mut world, (done, is_done)) = (World::new(), mpsc::channel());
    world.insert_resource(SocketIo::of_client(endless, loopback(), Entity::PLACEHOLDER));
    thread::spawn(move || {
        world.run_system_once(receive).unwrap();
        done.send(world.resource::<SocketIo>().is_busy).unwrap();
    });
    assert_eq!(is_done.recv_timeout(PATIENCE), Ok(true));
}
