//! Every move, and what they share.

mod chains;
mod feel;
mod gliding;
mod grappling;
mod ground;
mod gym;
mod inputs;
mod keyboard;
mod ledges;
mod masses;
mod random;
mod terrain;
mod walls;

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Mass, Mode};

use crate::{
    harness::{Player, count},
    measure::assert_near,
    staging::floor_with,
};

pub const BUTTONS: [Action; 8] = [
    Action::Jump,
    Action::Sprint,
    Action::Crouch,
    Action::Dash,
    Action::Glide,
    Action::Hover,
    Action::Grapple,
    Action::Mass,
];

/// Measures at three frame rates, which must agree within 2%.
#[track_caller]
fn assert_same_at_any_rate(measure: impl Fn(&mut Player) -> f32) {
    let results = [45.0, 90.0, 144.0].map(|hz| measure(&mut Player::at_hz(hz)));
    println!("at 45, 90 and 144 Hz: {results:?}");
    assert!(results[1] > 0.0);
    for result in results {
        assert_near(result, results[1], 0.01 * results[1]);
    }
}

/// A player on a wide floor, with more blocks and whatever other fields of a level are given.
fn on_floor_with(blocks: &str, fields: &str) -> Player {
    Player::from_start(floor_with(blocks, fields), Player::HZ)
}

/// A slope that falls along −Z and reaches the floor at the origin.
fn slope(degrees: f32) -> String {
    let centre = Quat::from_rotation_x(-degrees.to_radians()) * Vec3::new(0.0, -1.0, 50.0);
    format!(
        "(at: Xyz(0.0, {:?}, {:?}), size: Xyz(60.0, 2.0, 100.0), pitch: Degrees({:?})),",
        centre.y, centre.z, -degrees
    )
}

impl Player {
    fn velocity(&self) -> Vec3 {
        self.now.player.vel
    }

    fn ground_speed(&self) -> f32 {
        self.velocity().xz().length()
    }

    fn mode(&self) -> Mode {
        self.now.player.mode
    }

    fn nose(&self) -> Vec3 {
        self.now.player.wings.expect("the wings are open") * Vec3::NEG_Z
    }

    /// In the air and flying level along −Z.
    fn start_gliding(&mut self, height: f32, speed: f32) {
        self.launch(Vec3::Y * height, Vec3::NEG_Z * speed);
        self.step();
        self.hold(Action::Glide);
        self.step();
    }

    fn sprint_up(&mut self) {
        self.controls.movement = Vec2::Y;
        self.hold(Action::Sprint);
        self.run(1.3);
    }

    fn jump_and_land(&mut self) -> f32 {
        self.tap(Action::Jump);
        self.run_to_landing()
    }

    /// Whether there has been such an event since the events were last taken.
    fn has_had(&mut self, kind: &str) -> bool {
        count(&self.take_events(), kind) > 0
    }
}
