//! Every input in every mode acts on the frame that it arrives, or is refused aloud.

use parapet_core::{Controls, courier::LocalPlayer, damage::Health};

use super::*;

const NODE: Vec3 = Vec3::new(0.0, 110.0, -8.0);

const SITUATIONS: &[(&str, Mode, fn(&mut Player))] = &[
    ("standing", Mode::Ground, |_| {}),
    ("crouching", Mode::Ground, |player| player.controls.head.pos.y = 1.1),
    ("rising", Mode::Air, |player| player.launch(Vec3::Y * 100.0, Vec3::Y * 8.0)),
    ("falling", Mode::Air, |player| player.launch(Vec3::Y * 100.0, Vec3::ZERO)),
    ("sliding", Mode::Slide, |player| {
        player.controls.head.pos.y = 1.1;
        player.launch(Vec3::ZERO, Vec3::NEG_Z * 9.0);
    }),
    ("wall running", Mode::Wall, |player| {
        player.add_box(Vec3::new(0.3, 0.0, -50.0), Vec3::new(5.0, 200.0, 50.0));
        player.launch(Vec3::Y * 100.0, Vec3::NEG_Z * 8.0);
    }),
    ("hanging", Mode::Climb, |player| {
        player.add_box(Vec3::new(-3.0, 0.0, -5.0), Vec3::new(3.0, 101.7, -0.3));
        player.launch(Vec3::Y * 100.0, Vec3::ZERO);
        player.controls.hands.left.pose.pos = Vec3::new(0.0, 1.75, -0.4);
        player.step();
        player.controls.hands.left.grip = 1.0;
    }),
    ("gliding", Mode::Glide, |player| player.start_gliding(100.0, 15.0)),
    ("on a taut rope", Mode::Grapple, |player| {
        player.launch(Vec3::Y * 100.0, Vec3::NEG_Y * 3.0);
        player.hold(Action::Grapple);
    }),
    ("on a slack rope", Mode::Grapple, |player| {
        player.launch(Vec3::Y * 100.0, Vec3::Y * 10.0);
        player.hold(Action::Grapple);
    }),
    ("hovering", Mode::Hover, |player| {
        player.launch(Vec3::Y * 100.0, Vec3::ZERO);
        player.hold(Action::Hover);
    }),
    ("down", Mode::Down, |player| {
        let world = player.game.world_mut();
        world
            .query_filtered::<&mut Health, With<LocalPlayer>>()
            .single_mut(world)
            .unwrap()
            .current = 0.0;
    }),
];

const AXES: &[(&str, fn(&mut Controls))] = &[
    ("forward", |controls| controls.movement = Vec2::Y),
    ("back", |controls| controls.movement = Vec2::NEG_Y),
    ("left", |controls| controls.movement = Vec2::NEG_X),
    ("turn", |controls| controls.turn = 1.0),
    ("nose up", |controls| controls.pitch = 1.0),
    ("nose down", |controls| controls.pitch = -1.0),
    ("rope in", |controls| controls.rope = 1.0),
    ("rope out", |controls| controls.rope = -1.0),
];

#[test]
fn every_input_in_every_mode_acts_on_that_frame_or_gives_a_failure_cue() {
    let mut silent = Vec::new();
    for &(situation, mode, enter) in SITUATIONS {
        let after = |input: &dyn Fn(&mut Controls)| {
            let mut player = Player::new();
            player.command(GameCommand::Node(NODE));
            enter(&mut player);
            player.run(0.25);
            assert_eq!(player.mode(), mode, "{situation}");
            input(&mut player.controls);
            player.step();
            let is_refused = player.now.events.iter().any(|event| event["why"].is_string());
            let state = &player.now.player;
            (
                (
                    state.vel,
                    state.head,
                    state.mode,
                    state.mass,
                    state.rope,
                    state.wings,
                    state.top_speed,
                ),
                is_refused,
            )
        };
        let (untouched, is_refused) = after(&|_| {});
        assert!(!is_refused);
        let mut check = |name: String, input: &dyn Fn(&mut Controls)| {
            if after(input) == (untouched, false) {
                silent.push(format!("{name} while {situation}"));
            }
        };
        for button in BUTTONS {
            // One that is down already is let go instead.
            check(format!("{button:?}"), &|controls| {
                controls.held = &controls.held ^ &[button].into()
            });
        }
        for (name, push) in AXES {
            check(name.to_string(), push);
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
}
