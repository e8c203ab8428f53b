//! Who is kept waiting, and who is rejected.

use parapet_core::avatar::PlayerKey;

use super::*;
use crate::server::tests::Rig;

const KEY: Option<PlayerKey> = Some(PlayerKey([1; 16]));

fn let_pass(rig: &mut Rig, time: Duration) {
    rig.resource_mut::<Listener>().peers.iter_mut().for_each(|it| it.since -= time);
    rig.step();
}

#[test]
fn a_connection_that_never_says_hello_is_dropped() {
    let mut rig = Rig::new();
    let (player, silent) = (rig.join(None), rig.connect());
    let peers = |rig: &Rig| -> Vec<_> {
        rig.resource::<Listener>().peers.iter().map(|it| it.peer).collect()
    };
    rig.step();
    assert_eq!(peers(&rig), [player, silent]);
    let_pass(&mut rig, HELLO_TIMEOUT * 2);
    assert_eq!(peers(&rig), [player]);
}

#[test]
fn a_newcomer_with_the_key_of_a_player_who_is_still_heard_waits_and_then_joins_them() {
    let mut rig = Rig::new();
    let both = [rig.join(KEY), rig.join(KEY)];
    assert_eq!(both.map(|it| rig.client(it).is_some()), [true, false]);
    let_pass(&mut rig, DUPLICATE_WAIT * 2);
    assert_eq!(both.map(|it| rig.client(it).is_some()), [true, true]);
}

#[test]
fn a_quiet_player_is_replaced_only_by_someone_with_their_key() {
    let other = Some(PlayerKey([2; 16]));
    for (theirs, newcomers, stays) in [(KEY, KEY, false), (KEY, other, true), (None, None, true)] {
        let mut rig = Rig::new();
        let quiet = rig.join(theirs);
        rig.client(quiet).unwrap().is_quiet = true;
        rig.join(newcomers);
        assert_eq!(rig.client(quiet).is_some(), stays, "{theirs:?} and {newcomers:?}");
    }
}
