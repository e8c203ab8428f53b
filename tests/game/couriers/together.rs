//! What partners do for each other works within one app too.

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Mode, PlayerId, Pose, Settings};

use super::crew::Crew;
use crate::harness::count;

#[test]
fn one_courier_revives_another_by_hand() {
    for (fallen, helper) in [(0, 1), (1, 0)] {
        let mut crew = Crew::on_flat(2);
        for _ in 0..10 {
            if crew[fallen].now.player.mode != Mode::Down {
                let above = crew[fallen].now.player.pos + Vec3::Y;
                crew.command(fallen, GameCommand::Place(above));
                crew.command(fallen, GameCommand::Velocity(Vec3::NEG_Y * 60.0));
                crew.run(0.5);
            }
        }
        assert_eq!(
            [fallen, helper].map(|nth| crew[nth].now.player.mode),
            [Mode::Down, Mode::Ground]
        );
        let chest = crew[fallen].now.player.bones["chest"];
        crew[helper].reach(Pose::at(chest), 0.0);
        crew.run(5.0);
        assert_eq!(crew[fallen].now.player.mode, Mode::Ground);
        assert_eq!(count(&crew[0].events, "retry"), 0);
    }
}

#[test]
fn a_courier_who_is_left_behind_regroups_and_another_can_hook_them() {
    let mut crew = Crew::on_flat(3);
    let far = Vec3::new(0.0, 0.0, -20.0);
    crew.command(0, GameCommand::Place(far));
    crew.run(0.1);
    crew.command(1, GameCommand::Regroup(PlayerId::FIRST));
    crew[2].controls.held.insert(Action::Grapple);
    crew.run(0.2);
    assert!(crew[1].now.player.pos.distance(far) < 1.5);
    assert!(crew[0].now.player.pos.distance(far) < 1e-4);
    assert!(crew[2].now.player.rope.unwrap().partner.is_some());
}

#[test]
fn everyone_goes_on_to_the_next_level_with_their_guns_and_settings() {
    let mut crew = Crew::on_flat(2);
    crew.command(1, GameCommand::Settings(Settings { left_handed: true, ..default() }));
    crew.arm(1, "pistol");
    crew.command(1, GameCommand::Travel("range".into()));
    crew.run(1.5);
    let (first, second) = (&crew[0].now, &crew[1].now);
    assert_eq!((&*second.level, second.players.len()), ("range", 1));
    let is_at = |place: &Vec3| {
        second.items.iter().any(|it| it.kind == "pistol" && it.pose.pos.distance(*place) < 0.05)
    };
    assert_eq!([first, second].map(|it| it.player.holsters.iter().any(is_at)), [false, true]);
    let [right_hander, left_hander] =
        [first, second].map(|it| (it.player.holsters[0] - it.player.pos).x);
    assert!(right_hander * left_hander < 0.0);
}
