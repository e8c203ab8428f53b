//! A recording holds every courier, whatever wrote their controls.

use std::path::Path;

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_core::{Action, GameCommand};
use parapet_replay::{Recorder, open_recording};

use super::crew::Crew;
use crate::{harness::count, keeping::folder_with, staging::level_text};

fn recorded_pair(start: Start, path: &Path) -> Crew {
    let recorder = Recorder::new(path, &start.to_record()).unwrap();
    let game = Game::new(start, |app| {
        app.insert_resource(recorder);
        Ok(())
    });
    Crew::in_game(2, game.unwrap())
}

#[test]
fn two_couriers_who_move_shoot_and_pass_a_gun_replay_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.jsonl");
    let mut crew = recorded_pair(Start::new("yard", None).unwrap(), &path);
    let (start, gun) = (crew[1].now.player.pos, crew.arm(0, "rifle"));
    crew.members.iter_mut().for_each(|member| member.controls.movement = Vec2::Y);
    crew[1].controls.held.insert(Action::Jump);
    crew.run(1.0);
    crew.members.iter_mut().for_each(|member| member.controls.movement = Vec2::ZERO);
    crew.fire(&[0]);
    crew.hand_over(0, 1);
    assert_eq!(crew[1].now.player.right.holding, Some(gun));
    crew.command(1, GameCommand::Place(Vec3::new(-4.0, 0.0, -43.0)));
    crew.fire(&[1]);
    crew[1].controls.hands.right.grip = 0.0;
    crew.run(8.0);
    assert!(crew[1].now.player.pos.distance(start) > 1.0);
    for member in &crew.members {
        assert!(member.events.iter().any(|it| it["type"] == "shot" && it["by"] == member.player.0));
    }
    assert!(count(&crew[0].events, "guard_shot") > 0);

    let (recorded, mut reader) = open_recording(&path, None).unwrap();
    let mut replay = Game::new(recorded.into(), |_| Ok(())).unwrap();
    let mut seen = [0, 1].map(|_| (None, Vec::new()));
    while let Some(frame) = reader.next_frame().unwrap() {
        let is_played = frame.duration > 0.0;
        replay.run(frame);
        for (member, (last, events)) in crew.members.iter().zip(&mut seen) {
            let now = last.insert(replay.snapshot_of(member.player).unwrap());
            events.extend(now.events.iter().filter(|_| is_played).cloned());
        }
    }
    for (member, (last, events)) in crew.members.iter().zip(seen) {
        assert_eq!(last.as_ref(), Some(&member.now));
        assert_eq!(events, member.events);
    }
}

#[test]
fn a_level_that_another_courier_asks_for_is_in_the_recording() {
    let folder = folder_with([("levels/annex.ron", &level_text(""))]);
    let path = folder.path().join("two.jsonl");
    let mut crew = recorded_pair(Start::new("flat", Some(folder.path())).unwrap(), &path);
    crew.command(1, GameCommand::Travel("annex".into()));
    crew.run(1.5);

    let (recorded, mut reader) = open_recording(&path, None).unwrap();
    let mut replay = Game::new(recorded.into(), |_| Ok(())).unwrap();
    while let Some(frame) = reader.next_frame().unwrap() {
        reader.hand_over_levels(&mut replay.world_mut().resource_mut());
        replay.run(frame);
    }
    assert_eq!(replay.snapshot().level, "annex");
}
