//! What the gym measures, and how.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    input::{Action, GameCommand},
};

use crate::runner::{LANE, Runner};

type Trial = (&'static str, fn(&mut Runner) -> f32);

pub const BY_MASS: &[Trial] = &[
    ("walk, m/s", |runner| {
        runner.controls.movement = Vec2::Y;
        runner.wait(1.0);
        runner.speed()
    }),
    ("sprint, m/s", |runner| {
        runner.sprint();
        runner.speed()
    }),
    ("jump height, m", |runner| {
        jump(runner);
        runner.peak
    }),
    ("sprinting jump length, m", |runner| {
        runner.sprint();
        runner.distance(jump)
    }),
    ("sprint off a 30 m roof, m", |runner| {
        runner.sprint();
        runner.launch(30.0, runner.speed());
        runner.distance(Runner::land)
    }),
];

pub const MOVES: &[Trial] = &[
    ("speed after five hops, m/s", |runner| {
        hop_up_to_speed(runner);
        runner.speed()
    }),
    ("jump length after five hops, m", |runner| {
        hop_up_to_speed(runner);
        runner.distance(jump)
    }),
    ("slide from a sprint, m", |runner| {
        runner.sprint();
        runner.hold(Action::Crouch);
        runner.distance(|runner| runner.until(|now| now.mode != Mode::Slide))
    }),
    ("dash in the air, m", |runner| {
        runner.launch(30.0, 0.0);
        runner.distance(|runner| {
            runner.tap(Action::Dash);
            runner.wait(1.0);
        })
    }),
    ("speed out of a roll from a 10 m drop, m/s", |runner| {
        runner.launch(10.0, 0.0);
        runner.hold(Action::Crouch);
        runner.land();
        runner.speed()
    }),
    ("wall run from a sprinting jump, m", |runner| {
        runner.command(GameCommand::Block {
            pos: LANE + Vec3::X * 0.9,
            size: Vec3::new(1.0, 60.0, 400.0),
        });
        runner.sprint();
        runner.distance(jump)
    }),
    ("highest ledge for a jump and a pull-up, m", highest_ledge),
    ("height by wall jumps on one wall, m", |runner| {
        face_wall(runner, 200.0);
        runner.tap(Action::Jump);
        for _ in 0..6 {
            runner.until(|now| now.mode != Mode::Air && now.vel.y <= 0.0);
            runner.tap(Action::Jump);
        }
        runner.peak
    }),
    ("height by hovering up a wall, m", |runner| {
        face_wall(runner, 200.0);
        runner.hold(Action::Jump);
        runner.hold(Action::Hover);
        runner.wait(8.0);
        runner.peak
    }),
    ("hover from a sprint off a 30 m roof, m", |runner| fly(runner, Action::Hover, SPRINT_SPEED)),
    ("glide from a sprint off a 30 m roof, m", |runner| fly(runner, Action::Glide, SPRINT_SPEED)),
    ("the same with no glide power, m", |runner| {
        runner.launch(1000.0, 0.0);
        runner.hold(Action::Glide);
        runner.until(|now| now.glide_power == 0.0);
        runner.controls.held.clear();
        runner.step();
        fly(runner, Action::Glide, SPRINT_SPEED)
    }),
    ("glide from a ring's speed at 30 m, m", |runner| fly(runner, Action::Glide, RING_SPEED)),
    ("speed at the foot of a swing on a level 20 m rope, m/s", |runner| {
        swing(runner);
        runner.now.vel.length()
    }),
    ("that swing, let go halfway up, to 20 m below the node, m", |runner| {
        swing(runner);
        runner.until(|now| now.vel.y >= -now.vel.z);
        runner.controls.held.clear();
        runner.until(|now| now.vel.y < 0.0 && now.pos.y < SWING_HEIGHT - ROPE);
        LANE.z - runner.now.pos.z
    }),
];

/// Metres a second, as in the shipped tuning.
const SPRINT_SPEED: f32 = 8.5;
const RING_SPEED: f32 = 30.0;
const SWING_HEIGHT: f32 = 60.0;
const ROPE: f32 = 20.0;

fn jump(runner: &mut Runner) {
    runner.tap(Action::Jump);
    runner.land();
}

fn hop_up_to_speed(runner: &mut Runner) {
    runner.sprint();
    (0..5).for_each(|_| jump(runner));
}

fn face_wall(runner: &mut Runner, height: f32) {
    let size = Vec3::new(4.0, height, 4.0);
    runner.command(GameCommand::Block { pos: LANE + Vec3::new(0.0, height / 2.0, -2.5), size });
    runner.controls.movement = Vec2::Y;
    runner.wait(0.3);
}

/// Raises a wall a hand's breadth at a time, until the player cannot get on top of it.
fn highest_ledge(runner: &mut Runner) -> f32 {
    let heights = (20..100).map(|tenths| tenths as f32 / 10.0);
    let climbed = heights.take_while(|&height| {
        runner.controls = default();
        runner.command(GameCommand::Place(LANE));
        face_wall(runner, height);
        runner.hold(Action::Jump);
        runner.land();
        runner.now.pos.y > height / 2.0
    });
    climbed.last().unwrap_or(0.0)
}

fn fly(runner: &mut Runner, by: Action, speed: f32) -> f32 {
    runner.launch(30.0, speed);
    runner.controls.movement = Vec2::Y;
    runner.hold(by);
    runner.distance(|runner| runner.until(|now| now.pos.y < 0.01))
}

/// Ends under the node.
fn swing(runner: &mut Runner) {
    let node = LANE + Vec3::new(0.0, SWING_HEIGHT + 1.0, -ROPE);
    runner.command(GameCommand::Node(node));
    runner.hold(Action::Grapple);
    runner.launch(SWING_HEIGHT, 0.0);
    runner.until(|now| now.pos.z < node.z);
}
