//! Whom the gate answers, and with what. Nothing is sent: the addresses are only arguments.

use std::time::Duration;

use super::*;
use crate::wire::tests::{answer_in, knock_of};

const NEAR: &str = "192.168.0.2:5000";
const FAR: &str = "192.0.2.1:5000";

fn listed() -> Gate {
    Gate { takes_requests: true, ..Gate::new() }
}

fn knock(gate: &mut Gate, from: &str, errand: Errand) -> Answer {
    let answer = gate.answer(&knock_of(errand), from.parse().unwrap(), || true).unwrap();
    assert!(answer.len() < KNOCK_LENGTH);
    answer_in(&answer)
}

fn cookie_for(gate: &mut Gate, from: &str) -> Cookie {
    let Answer::Cookie(cookie) = knock(gate, from, Errand::Hail) else { panic!("no cookie") };
    cookie
}

fn enter(secret: Secret, cookie: Cookie) -> Errand {
    Errand::Enter { cookie, proof: digest("proof", &[&secret, &cookie]) }
}

fn ask(cookie: Cookie, public: Option<Key>) -> Errand {
    Errand::Ask { cookie, ticket: [1; 16], name: Default::default(), public }
}

#[test]
fn a_knock_that_is_not_padded_gets_no_answer() {
    let (mut gate, whole) = (Gate::new(), knock_of(Errand::Hail));
    let is_answered = [KNOCK_LENGTH, KNOCK_LENGTH - 1]
        .map(|length| gate.answer(&whole[..length], NEAR.parse().unwrap(), || true).is_some());
    assert_eq!(is_answered, [true, false]);
}

#[test]
fn a_cookie_is_good_only_from_the_address_that_was_given_it() {
    let mut gate = listed();
    let (secret, cookie) = (gate.secret, cookie_for(&mut gate, NEAR));
    for other in ["192.168.0.3:5000", "192.168.0.2:5001"] {
        assert!(matches!(knock(&mut gate, other, enter(secret, cookie)), Answer::Cookie(_)));
        assert!(matches!(knock(&mut gate, other, ask(cookie, None)), Answer::Cookie(_)));
    }
    assert!(matches!(knock(&mut gate, NEAR, enter(secret, cookie)), Answer::Open(_)));
}

#[test]
fn a_cookie_goes_stale() {
    let mut gate = Gate::new();
    let (secret, cookie) = (gate.secret, cookie_for(&mut gate, NEAR));
    gate.opened -= Duration::from_secs(COOKIE_SECONDS);
    assert!(matches!(knock(&mut gate, NEAR, enter(secret, cookie)), Answer::Cookie(_)));
}

#[test]
fn only_a_listed_game_takes_requests_and_only_from_the_local_network() {
    let answer = |mut gate: Gate, from| {
        let cookie = cookie_for(&mut gate, from);
        knock(&mut gate, from, ask(cookie, None))
    };
    assert!(matches!(answer(listed(), NEAR), Answer::Committed(_)));
    assert!(matches!(answer(listed(), FAR), Answer::Declined));
    assert!(matches!(answer(Gate::new(), NEAR), Answer::Declined));
}

#[test]
fn a_change_of_lock_ends_old_invites_and_requests_that_were_granted() {
    let mut gate = listed();
    let (old, cookie) = (gate.secret, cookie_for(&mut gate, NEAR));
    let asking = || ask(cookie, Some([9; 32]));
    knock(&mut gate, NEAR, ask(cookie, None));
    knock(&mut gate, NEAR, asking());
    gate.requests.decide(&gate.requests.waiting()[0], true);
    assert!(matches!(knock(&mut gate, NEAR, asking()), Answer::Granted { .. }));
    gate.change_lock();
    assert!(matches!(knock(&mut gate, NEAR, asking()), Answer::Lapsed));
    assert!(matches!(knock(&mut gate, NEAR, enter(old, cookie)), Answer::WrongInvite));
}
