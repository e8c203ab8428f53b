//! Who is kept waiting at the door, and who is turned out.

use super::*;
use crate::server::tests::Rig;

const KEY: Option<PlayerKey> = Some(PlayerKey([1; 16]));

fn let_pass(rig: &mut Rig, time: Duration) {
    rig.resource_mut::<Listener>().callers.iter_mut().for_each(|it| it.since -= time);
    rig.step();
}

#[test]
fn a_connection_that_never_says_hello_is_dropped() {
    let mut rig = Rig::new();
    let (player, mute) = (rig.join(None), rig.connect());
    let callers = |rig: &Rig| -> Vec<_> {
        rig.resource::<Listener>().callers.iter().map(|it| it.peer).collect()
    };
    rig.step();
    assert_eq!(callers(&rig), [player, mute]);
    let_pass(&mut rig, HELLO_TIMEOUT * 2);
    assert_eq!(callers(&rig), [player]);
}

#[test]
fn a_newcomer_with_the_key_of_a_player_who_is_still_heard_waits_and_then_joins_them() {
    let mut rig = Rig::new();
    let both = [rig.join(KEY), rig.join(KEY)];
    assert_eq!(both.map(|it| rig.guest(it).is_some()), [true, false]);
    let_pass(&mut rig, DOUBLE_WAIT * 2);
    assert_eq!(both.map(|it| rig.guest(it).is_some()), [true, true]);
}

#[test]
fn a_quiet_player_is_replaced_only_by_someone_with_their_key() {
    let other = Some(PlayerKey([2; 16]));
    for (theirs, newcomers, stays) in [(KEY, KEY, false), (KEY, other, true), (None, None, true)] {
        let mut rig = Rig::new();
        let quiet = rig.join(theirs);
        rig.guest(quiet).unwrap().is_quiet = true;
        rig.join(newcomers);
        assert_eq!(rig.guest(quiet).is_some(), stays, "{theirs:?} and {newcomers:?}");
    }
}
