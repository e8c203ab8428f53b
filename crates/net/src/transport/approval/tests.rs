//! What each end of a request for the invite refuses of the other.

use super::*;
use crate::transport::tests::scripted_host;

const KEY: CryptoKey = [9; 32];
const OTHER_KEY: CryptoKey = [8; 32];

fn ask(requests: &mut JoinRequests, ticket: u8, public: Option<CryptoKey>) -> HandshakeReply {
    requests.answer([ticket; 16], PlayerName::default(), public, [7; 16])
}

/// Takes a request as far as the host's panel.
fn show(requests: &mut JoinRequests, public: CryptoKey) -> JoinRequest {
    ask(requests, 0, None);
    ask(requests, 0, Some(public));
    requests.waiting().remove(0)
}

fn let_lapse(requests: &mut JoinRequests) {
    requests.0.iter_mut().for_each(|it| it.last_heard -= REQUEST_LIFE);
}

#[test]
fn a_fourth_request_waits_until_another_lapses() {
    let mut requests = JoinRequests::default();
    let is_busy =
        [0, 1, 2, 3].map(|it| matches!(ask(&mut requests, it, None), HandshakeReply::Busy));
    assert_eq!(is_busy, [false, false, false, true]);
    let_lapse(&mut requests);
    assert!(matches!(ask(&mut requests, 3, None), HandshakeReply::Committed(_)));
}

#[test]
fn a_request_that_has_lapsed_is_not_shown_and_cannot_go_on() {
    let mut requests = JoinRequests::default();
    show(&mut requests, KEY);
    let_lapse(&mut requests);
    assert!(requests.waiting().is_empty());
    assert!(matches!(ask(&mut requests, 0, Some(KEY)), HandshakeReply::Lapsed));
}

#[test]
fn a_newcomer_cannot_change_their_key_once_they_know_the_hosts() {
    let mut requests = JoinRequests::default();
    let shown = show(&mut requests, KEY);
    ask(&mut requests, 0, Some(OTHER_KEY));
    assert_eq!(requests.0[0].theirs, Some(KEY));
    assert_eq!(requests.waiting()[0].code, shown.code);
}

#[test]
fn a_yes_does_not_pass_to_someone_who_takes_up_a_lapsed_ticket() {
    let mut requests = JoinRequests::default();
    let first = show(&mut requests, KEY);
    let_lapse(&mut requests);
    show(&mut requests, OTHER_KEY);
    requests.decide(&first, true);
    assert!(matches!(ask(&mut requests, 0, Some(OTHER_KEY)), HandshakeReply::Waiting(_)));
}

/// Of a host who commits to each of `promised`, and then grants the invite under `public`.
fn outcome(promised: &'static [CryptoKey], public: CryptoKey) -> Result<Invite, JoinError> {
    let host = scripted_host(move |nonce| {
        let promises = promised.iter().map(|&key| HandshakeReply::Committed(commitment(key)));
        let grant = HandshakeReply::Granted { public, sealed: [7; 16] };
        promises.chain([grant]).map(|answer| (nonce, answer)).collect()
    });
    let game = LocalGame { host: PlayerName::default(), addresses: vec![host] };
    ask_to_join(&game, &PlayerName::default(), &false.into(), |_| {})
}

#[test]
fn an_invite_is_taken_only_under_the_key_that_the_host_first_committed_to() {
    assert!(outcome(&[KEY], KEY).is_ok());
    for promised in [&[][..], &[KEY], &[KEY, OTHER_KEY]] {
        assert!(matches!(outcome(promised, OTHER_KEY), Err(JoinError::Interrupted)));
    }
}
