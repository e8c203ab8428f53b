//! A whole fight replays exactly, in an app that has other things in it than the one that played.

use std::path::Path;

use parapet::{Game, Snapshot, Start};
use parapet_replay::{Recorder, open_recording};

use crate::{prelude::*, rooftops::by_force};

#[derive(Component)]
struct Extra<const N: usize>;

pub fn record(level: &str, path: &Path, app: &mut App) {
    app.insert_resource(
        Recorder::new(path, &Start::new(level, None).unwrap().to_record()).unwrap(),
    );
}

/// `extras` archetypes shift the numbers of the game's own, as a view's do. The snapshot has no events.
pub fn replay(path: &Path, extras: usize) -> Snapshot {
    let (recorded, mut reader) = open_recording(path, None).unwrap();
    let game = Game::new(recorded.into(), |app| {
        let spawn: [fn(&mut World); 3] = [
            |it| _ = it.spawn(Extra::<0>),
            |it| _ = it.spawn(Extra::<1>),
            |it| _ = it.spawn(Extra::<2>),
        ];
        spawn[..extras].iter().for_each(|spawn| spawn(app.world_mut()));
        Ok(())
    });
    let mut game = game.unwrap();
    while let Some(frame) = reader.next_frame().unwrap() {
        game.run(frame);
    }
    game.snapshot();
    game.snapshot()
}

#[test]
fn every_body_and_gun_falls_in_the_replay_as_it_fell_in_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.jsonl");
    let mut player = Player::seeded("rooftops", 0, |app| record("rooftops", &path, app));
    player.play(by_force);
    for extras in [0, 2, 3] {
        assert!(
            replay(&path, extras) == player.peek(),
            "with {extras} more archetypes it ends otherwise"
        );
    }
}
