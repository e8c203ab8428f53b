//! What hands do to the world: holds, things, mechanisms and people.

mod access;
mod bodies;
mod climbing;
mod courses;
mod data;
mod keyboard;
mod mechanisms;
mod partners;
mod random;
mod reach;
mod support;
mod things;
mod vaulting;

use parapet::{ItemState, MechanismState, TrackingNoise};
use parapet_core::{Pose, avatar::FingerPose, level::Dormant};

use crate::guards::prelude::*;

/// A wall 4 m high, whose face is 0.6 m ahead.
const WALL: &str = "(at: Xyz(0.0, 2.0, -2.6), size: Xyz(8.0, 4.0, 4.0)),";
const LADDER: &str = r#"parts: [(part: "ladder", at: Xyz(0.0, 0.0, -0.6))],"#;
/// Its top is 0.9 m up, from 0.4 m ahead.
const TABLE: &str = "(at: Xyz(0.0, 0.45, -0.9), size: Xyz(2.0, 0.9, 1.0)),";
/// Across the way, 0.8 m ahead, with its hinge on the left.
const DOOR: &str = r#"(kind: "door", spot: (at: Xyz(-0.6, 0.0, -0.8))),"#;

fn among(blocks: &str, fields: &str) -> Player {
    let mut player = Player::from_start(floor_with(blocks, fields), Player::HZ);
    player.run(0.3);
    player
}

/// With only the left hand, seated, and with toggled grip.
fn in_each_way(blocks: &str, fields: &str) -> [(&'static str, Player); 3] {
    ["one hand", "seated", "toggled"].map(|way| {
        let mut player = among(blocks, fields);
        match way {
            "one hand" => player.controls.hands.right.tracked = false,
            "seated" => {
                player.shift_room(Pose::at(Vec3::NEG_Y * 0.5));
                player.set(|it| it.seated_eye_height = Some(1.15));
            }
            _ => player.set(|it| it.toggle_grip = true),
        }
        player.run(0.5);
        (way, player)
    })
}

fn on_table(kind: &str) -> String {
    format!(r#"things: [("{kind}", (at: Xyz(0.0, 0.9, -0.6)))],"#)
}

/// A second objective keeps it from being won.
fn mission(goal: &str) -> String {
    format!(
        r#"mission: (name: "Job", order: 1, brief: "", objectives: [(words: "Do it", goal: {goal}), (words: "Go", goal: Reach(at: Xyz(90.0, 0.0, 0.0), radius: Metres(1.0)))]),"#
    )
}

fn has_event(player: &mut Player, kind: &str) -> bool {
    !player.take(kind).is_empty()
}

impl Player {
    /// Seed 0 is perfect tracking.
    pub fn with_noise(mut self, seed: u64) -> Self {
        self.noise = (seed != 0).then(|| TrackingNoise::new(&built_in(), seed).unwrap());
        self
    }

    /// Where the real hand is, in the world.
    fn real_hand(&self, side: Side) -> Vec3 {
        self.now.player.origin * self.controls.hands[side].pose.pos
    }

    /// Moves the real hand at an even speed. `by` is in the world's axes.
    pub fn shift_hand(&mut self, side: Side, by: Vec3, seconds: f32) {
        let (by, frames) = (self.now.player.origin.rot.inverse() * by, self.frames_in(seconds));
        for _ in 0..frames {
            self.controls.hands[side].pose.pos += by / frames as f32;
            self.step();
        }
    }

    /// At an easy pace, and lets it settle.
    pub fn hand_to(&mut self, side: Side, point: Vec3) {
        let by = point - self.real_hand(side);
        self.shift_hand(side, by, by.length() / 1.5);
        self.run(0.05);
    }

    pub fn grip(&mut self, side: Side, is_closed: bool) {
        self.controls.hands[side].grip = f32::from(is_closed);
        self.run(0.05);
    }

    pub fn close_on(&mut self, side: Side, point: Vec3) {
        self.grip(side, false);
        self.hand_to(side, point);
        self.grip(side, true);
    }

    fn is_on(&self, side: Side) -> Option<&'static str> {
        self.now.player.grips[side].on
    }

    fn would_take(&self, side: Side) -> Option<&'static str> {
        self.now.player.grips[side].reach.as_ref().map(|it| it.kind)
    }

    /// The first of that kind.
    pub fn thing(&self, kind: &str) -> Option<&ItemState> {
        self.now.items.iter().find(|it| it.kind == kind)
    }

    pub fn holds(&self, side: Side, kind: &str) -> bool {
        self.now.hand(side).holding.is_some_and(|id| self.now.item(id).kind == kind)
    }

    /// The first of that kind.
    pub fn mechanism(&self, kind: &str) -> &MechanismState {
        self.now.mechanisms.iter().find(|it| it.kind == kind).unwrap()
    }

    fn dormant(&mut self) -> usize {
        let world = self.game.world_mut();
        world.query::<&Dormant>().iter(world).count()
    }

    fn pace(&self) -> f32 {
        horizontal(self.now.player.vel).length()
    }

    pub fn sprint(&mut self) {
        self.controls.movement = Vec2::Y;
        self.hold(Action::Sprint);
    }
}
