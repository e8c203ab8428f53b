//! Two couriers' hands on each other, and all of it in a recording.

use parapet::Game;
use parapet_replay::{Recorder, open_recording};

use super::*;
use crate::couriers::crew::Crew;

impl Crew {
    /// The right hand goes there at an easy pace.
    fn reach_to(&mut self, nth: usize, point: Vec3, grip: f32) {
        let to = Pose::at(point).within(self[nth].now.player.origin).pos;
        while self[nth].controls.hands.right.pose.pos != to {
            let hand = &mut self[nth].controls.hands.right.pose.pos;
            *hand = hand.move_towards(to, 0.012);
            self.step();
        }
        self.run(0.1);
        self[nth].controls.hands.right.grip = grip;
        self.run(0.1);
    }
}

/// The first is on a wall 2.8 m high, and the second at its foot. Their hands have met.
fn reaching(helper_grip: f32) -> Crew {
    let mut crew =
        Crew::of(2, floor_with("(at: Xyz(0.0, 1.4, -2.5), size: Xyz(8.0, 2.8, 4.0)),", ""));
    crew.command(0, GameCommand::Place(Vec3::new(0.0, 2.8, -0.8)));
    crew.command(1, GameCommand::Place(Vec3::ZERO));
    crew.run(0.5);
    crew.reach_to(0, Vec3::new(0.0, 3.2, -0.2), 0.0);
    crew.reach_to(1, Vec3::new(0.0, 2.2, -0.2), 0.0);
    crew.reach_to(0, Vec3::new(0.0, 2.3, -0.2), helper_grip);
    crew.reach_to(1, Vec3::new(0.0, 2.22, -0.2), 1.0);
    crew
}

#[test]
fn one_pulls_the_other_up_only_when_both_grip() {
    for grip in [0.0, 1.0] {
        let mut crew = reaching(grip);
        crew.reach_to(0, Vec3::new(0.0, 3.6, -0.2), grip);
        crew.run(2.0);
        assert_at(crew[0].now.player.pos, Vec3::new(0.0, 2.8, -0.8), 0.01);
        assert_near(crew[1].now.player.pos.y, 2.8 * grip, 0.01);
    }
}

#[test]
fn one_who_falls_past_a_partners_hand_is_caught_until_that_lets_go() {
    let mut crew =
        Crew::of(2, floor_with("(at: Xyz(0.0, 10.0, -2.5), size: Xyz(8.0, 20.0, 4.0)),", ""));
    crew.command(0, GameCommand::Place(Vec3::new(0.0, 20.0, -0.8)));
    crew.run(0.5);
    crew.reach_to(0, Vec3::new(0.0, 20.6, -0.2), 1.0);
    crew[1].controls.hands.right.pose.pos = Vec3::new(0.0, 1.9, -0.2);
    crew.run(0.5);
    crew.command(1, GameCommand::Place(Vec3::Y * 19.6));
    (0..90).find(|_| {
        crew.step();
        crew[1].now.player.grips.right.reach.as_ref().is_some_and(|it| it.kind == "partner")
    });
    crew[1].controls.hands.right.grip = 1.0;
    crew.run(2.0);
    assert_near(crew[1].now.player.pos.y, 18.7, 0.3);
    crew[0].controls.hands.right.grip = 0.0;
    crew.run(1.0);
    assert!(crew[1].now.player.pos.y < 16.0);
}

#[test]
fn a_door_a_breakage_a_choke_and_a_climb_replay_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hands.jsonl");
    let fields = format!(
        r#"mechanisms: [{DOOR}], things: [("jar", (at: Xyz(0.5, 0.0, 0.0)))],
        guards: [(kind: "patrol", post: (at: Xyz(40.0, 0.0, -0.7)))],
        fittings: [(at: Xyz(0.0, 2.0, 0.0), size: Xyz(0.04, 0.04, 1.0), shape: Pipe)],"#
    );
    let start = start_with(&fields);
    let recorder = Recorder::new(&path, &start.to_record()).unwrap();
    let game = Game::new(start, |app| {
        app.insert_resource(recorder);
        Ok(())
    });
    let mut crew = Crew::in_game(2, game.unwrap());
    crew.command(1, GameCommand::Place(Vec3::X * 40.0));
    crew.run(0.5);
    crew.reach_to(1, crew[1].now.guards[0].bones["neck"] + Vec3::Z * 0.12, 1.0);
    let handle = crew[0].now.mechanisms[0].handles[0];
    for (from, to) in [
        (handle, handle + ahead(0.4)),
        (Vec3::new(0.5, 0.15, 0.0), Vec3::new(0.5, 1.9, 0.0)),
        (Vec3::Y * 2.0, Vec3::new(0.0, 1.6, -0.2)),
    ] {
        crew[0].controls.hands.right.grip = 0.0;
        crew.reach_to(0, from, 1.0);
        crew.reach_to(0, to, 1.0);
    }
    let now = &crew[0].now;
    assert!(now.mechanisms[0].position > 0.1 && count(&crew[0].events, "break_glass") == 1);
    assert_eq!((now.guards[0].state, now.player.mode), (Alert::Unconscious, Mode::Climb));

    let (recorded, mut reader) = open_recording(&path, None).unwrap();
    let mut replay = Game::new(recorded.into(), |_| Ok(())).unwrap();
    let mut last = None;
    while let Some(frame) = reader.next_frame().unwrap() {
        replay.run(frame);
        last = Some(replay.snapshot());
    }
    assert_eq!(last.as_ref(), Some(now));
}
