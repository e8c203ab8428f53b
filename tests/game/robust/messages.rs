//! Real claims and verdicts, damaged as bytes. Those that still decode go into a running game.
//! `coop::abuse` does the same to packets, and to a server in another process.

use bevy::{ecs::message::MessageCursor, prelude::*};
use parapet_core::{
    Action, GameCommand, PlayerId, Side,
    authority::{Claim, Claimed, Verdict},
};
use rand::seq::IndexedRandom;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    damage::{Tally, cases, damaged_bytes},
    under_cap,
};
use crate::{harness::Player, staging::start_with};

const LEVEL: &str = r#"
    targets: [(Falling, (at: Xyz(0.0, 0.0, -8.0)))],
    guards: [(kind: "patrol", post: (at: Xyz(1.0, 0.0, -6.0), yaw: Degrees(180.0)))],
"#;

/// One of each length and kind that a short fight brings about, and the game after it.
fn fight<M: Message, T: Serialize>(content: impl Fn(&M) -> &T) -> (Player, Vec<Vec<u8>>) {
    let mut player = Player::from_start(start_with(LEVEL), 30.0);
    let (mut cursor, mut heard) = (MessageCursor::<M>::default(), Vec::new());
    player.command(GameCommand::Give { side: Side::Right, gun: "smg".into() });
    for frame in 0..300 {
        let hand = &mut player.controls.hands.right;
        (hand.grip, hand.trigger) = (f32::from(frame < 200), f32::from(frame % 20 > 10));
        let buttons = [(60, Action::Mark), (100, Action::Jump), (150, Action::EjectRight)];
        player.controls.held = buttons.iter().filter(|it| it.0 == frame).map(|it| it.1).collect();
        player.step_unseen();
        let news = cursor.read(player.game.world_mut().resource::<Messages<M>>());
        heard.extend(news.map(|it| postcard::to_stdvec(content(it)).unwrap()));
    }
    heard.sort_by_key(|bytes| (bytes[0], bytes.len()));
    heard.dedup_by_key(|bytes| (bytes[0], bytes.len()));
    assert!(heard.len() > 5, "{heard:?}");
    (player, heard)
}

fn feed<T: DeserializeOwned>(player: &mut Player, good: &[Vec<u8>], put: impl Fn(&mut World, T)) {
    let mut tally = Tally::default();
    for mut rng in cases(3000) {
        let decoded =
            postcard::from_bytes(&damaged_bytes(good.choose(&mut rng).unwrap(), &mut rng));
        tally.add(decoded.is_ok());
        if let Ok(message) = decoded {
            put(player.game.world_mut(), message);
            player.step();
            player.take_events();
            assert!(player.feet().is_finite());
        }
    }
    tally.assert_mixed();
}

#[test]
fn claims() {
    under_cap(|| {
        let (mut player, good) = fight(|Claimed { claim, .. }| claim);
        feed(&mut player, &good, |world, claim: Claim| {
            world.write_message(Claimed { by: PlayerId::FIRST, claim });
        });
    });
}

#[test]
fn verdicts() {
    under_cap(|| {
        let (mut player, good) = fight(|verdict: &Verdict| verdict);
        feed(&mut player, &good, |world, verdict: Verdict| {
            world.write_message_batch(Some(verdict).filter(Verdict::is_valid));
        });
    });
}
