//! Whom the gate answers, and with what. Nothing is sent: the addresses are only arguments.

use std::time::Duration;

use super::*;
use crate::transport::tests::{reply_in, request_packet};

const NEAR: &str = "192.168.0.2:5000";
const FAR: &str = "192.0.2.1:5000";

fn listed() -> Gate {
    Gate { takes_requests: true, ..Gate::new() }
}

fn exchange(gate: &mut Gate, from: &str, request: HandshakeRequest) -> HandshakeReply {
    let answer = gate.answer(&request_packet(request), from.parse().unwrap(), || true).unwrap();
    assert!(answer.len() < REQUEST_LENGTH);
    reply_in(&answer)
}

fn cookie_for(gate: &mut Gate, from: &str) -> Cookie {
    let HandshakeReply::Cookie(cookie) = exchange(gate, from, HandshakeRequest::GetCookie) else {
        panic!("no cookie")
    };
    cookie
}

fn enter(secret: Secret, cookie: Cookie) -> HandshakeRequest {
    HandshakeRequest::Enter { cookie, proof: digest("proof", &[&secret, &cookie]) }
}

fn ask(cookie: Cookie, public: Option<CryptoKey>) -> HandshakeRequest {
    HandshakeRequest::Ask { cookie, ticket: [1; 16], name: Default::default(), public }
}

#[test]
fn a_request_that_is_not_padded_gets_no_answer() {
    let (mut gate, whole) = (Gate::new(), request_packet(HandshakeRequest::GetCookie));
    let is_answered = [REQUEST_LENGTH, REQUEST_LENGTH - 1]
        .map(|length| gate.answer(&whole[..length], NEAR.parse().unwrap(), || true).is_some());
    assert_eq!(is_answered, [true, false]);
}

#[test]
fn a_cookie_is_good_only_from_the_address_that_was_given_it() {
    let mut gate = listed();
    let (secret, cookie) = (gate.secret, cookie_for(&mut gate, NEAR));
    for other in ["192.168.0.3:5000", "192.168.0.2:5001"] {
        assert!(matches!(
            exchange(&mut gate, other, enter(secret, cookie)),
            HandshakeReply::Cookie(_)
        ));
        assert!(matches!(exchange(&mut gate, other, ask(cookie, None)), HandshakeReply::Cookie(_)));
    }
    assert!(matches!(exchange(&mut gate, NEAR, enter(secret, cookie)), HandshakeReply::Open(_)));
}

#[test]
fn a_cookie_goes_stale() {
    let mut gate = Gate::new();
    let (secret, cookie) = (gate.secret, cookie_for(&mut gate, NEAR));
    gate.opened -= Duration::from_secs(COOKIE_SECONDS);
    assert!(matches!(exchange(&mut gate, NEAR, enter(secret, cookie)), HandshakeReply::Cookie(_)));
}

#[test]
fn only_a_listed_game_takes_requests_and_only_from_the_local_network() {
    let answer = |mut gate: Gate, from| {
        let cookie = cookie_for(&mut gate, from);
        exchange(&mut gate, from, ask(cookie, None))
    };
    assert!(matches!(answer(listed(), NEAR), HandshakeReply::Committed(_)));
    assert!(matches!(answer(listed(), FAR), HandshakeReply::Declined));
    assert!(matches!(answer(Gate::new(), NEAR), HandshakeReply::Declined));
}

#[test]
fn a_new_secret_ends_old_invites_and_requests_that_were_granted() {
    let mut gate = listed();
    let (old, cookie) = (gate.secret, cookie_for(&mut gate, NEAR));
    let asking = || ask(cookie, Some([9; 32]));
    exchange(&mut gate, NEAR, ask(cookie, None));
    exchange(&mut gate, NEAR, asking());
    gate.requests.decide(&gate.requests.waiting()[0], true);
    assert!(matches!(exchange(&mut gate, NEAR, asking()), HandshakeReply::Granted { .. }));
    gate.rotate_secret();
    assert!(matches!(exchange(&mut gate, NEAR, asking()), HandshakeReply::Lapsed));
    assert!(matches!(exchange(&mut gate, NEAR, enter(old, cookie)), HandshakeReply::WrongInvite));
}
