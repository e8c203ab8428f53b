//! What a shooter does with their hands. Poses are in the world.

use bevy::prelude::*;
use parapet_core::{Action, Id, Pose, Side, Socket};

use super::shooter::Shooter;
use crate::measure::{Readings, facing};

/// Metres a second, on average.
const HAND_SPEED: f32 = 1.2;
const SHORTEST_MOVE: f32 = 0.15;
/// Metres below the well's mouth at which a magazine is clear of it.
pub const CLEAR: f32 = 0.1;
/// Metres by which a hand pushes past a stop.
pub const OVERSHOOT: f32 = 0.01;

impl Shooter {
    pub fn move_hand_over(&mut self, side: Side, to: Pose, seconds: f32) {
        let (from, to) = (self.controller(side).pose, to.within(self.now.player.origin));
        let frames = self.frames_in(seconds);
        for frame in 1..=frames {
            let share = SmoothStepCurve.sample_clamped(frame as f32 / frames as f32);
            self.controller(side).pose = from.lerp(to, share);
            self.step();
        }
    }

    pub fn move_hand(&mut self, side: Side, to: Pose) {
        let seconds = self.tracked(side).pos.distance(to.pos) / HAND_SPEED;
        self.move_hand_over(side, to, SHORTEST_MOVE + seconds);
    }

    /// Without turning it.
    pub fn move_hand_to(&mut self, side: Side, pos: Vec3) {
        self.move_hand(side, Pose { pos, ..self.tracked(side) });
    }

    pub fn move_hand_by(&mut self, side: Side, travel: Vec3) {
        self.move_hand_to(side, self.tracked(side).pos + travel);
    }

    pub fn move_gun(&mut self, to: Pose) {
        self.move_hand(self.main, to * self.design.socket(Socket::Grip, self.main));
    }

    pub fn close(&mut self, side: Side) {
        self.controller(side).grip = 1.0;
        self.step();
    }

    pub fn open(&mut self, side: Side) {
        self.controller(side).grip = 0.0;
        self.step();
    }

    /// Closes the free hand on a socket of the gun.
    pub fn take_hold(&mut self, socket: &str) {
        self.move_hand(self.off, self.socket(socket));
        self.close(self.off);
    }

    pub fn support(&mut self) {
        self.take_hold("foregrip");
        self.run(0.2);
    }

    /// Puts the sight between the eye and a point, with its reticle on that point.
    pub fn aim_at(&mut self, point: Vec3) {
        const EYE_RELIEF: f32 = 0.35;
        let line = facing(self.design.sight_line.pos, self.design.zero().pos);
        let sight = facing(self.now.player.head.pos, point) * Pose::at(Vec3::NEG_Z * EYE_RELIEF);
        self.move_gun(sight * line.inverse());
    }

    pub fn hold_trigger(&mut self, seconds: f32) {
        self.controller(self.main).trigger = 1.0;
        self.run(seconds);
        self.controller(self.main).trigger = 0.0;
        self.step();
    }

    /// For one frame, and then lets it go for one.
    pub fn pull_trigger(&mut self) {
        self.hold_trigger(0.0);
    }

    /// One at a time, each once the action is ready.
    pub fn fire_rounds(&mut self, rounds: u32) {
        for _ in 0..rounds {
            self.pull_trigger();
            self.run(self.design.shot_interval());
        }
    }

    pub fn press_eject(&mut self) {
        self.tap(Action::eject(self.main));
    }

    /// Lets the magazine fall clear.
    pub fn eject(&mut self) -> Id {
        let magazine = self.state().magazine.unwrap();
        self.press_eject();
        self.run(0.3);
        magazine
    }

    pub fn grip_pouch(&mut self) {
        self.move_hand_to(self.off, self.now.player.pouch);
        self.close(self.off);
    }

    pub fn draw_magazine(&mut self) -> Id {
        self.grip_pouch();
        self.held_in(self.off).expect("the pouch gave nothing")
    }

    pub fn stow(&mut self) {
        self.move_hand_to(self.off, self.now.player.pouch);
        self.open(self.off);
    }

    /// The free hand's pose with a magazine that deep in the well, and `askew` from its line.
    pub fn offering(&self, depth: f32, askew: Pose) -> Pose {
        let well = &self.design.well;
        let beyond = Pose::at(Vec3::Y * (depth - well.length).max(0.0));
        self.gun().pose
            * well.at(depth)
            * beyond
            * askew
            * self.design.socket(Socket::Hold, self.off)
    }

    pub fn offer(&mut self, depth: f32, askew: Pose) {
        self.move_hand(self.off, self.offering(depth, askew));
    }

    /// Slides the held magazine home from below, and opens the hand.
    pub fn insert(&mut self, askew: Pose) {
        for depth in [-CLEAR, 0.0, self.design.well.length + OVERSHOOT] {
            self.offer(depth, askew);
        }
        self.open(self.off);
    }

    /// Takes the handle and draws it that share of its travel.
    pub fn pull_handle(&mut self, share: f32) {
        self.take_hold("handle");
        let travel = (self.design.handle_travel.0 + OVERSHOOT) * share;
        self.move_hand_by(self.off, -self.gun().pose.forward() * travel);
    }

    pub fn rack(&mut self) {
        self.pull_handle(1.0);
        self.open(self.off);
    }

    /// Metres from the well's mouth to a magazine that is not seated.
    pub fn depth_of(&self, magazine: Id) -> f32 {
        self.design.well.depth_of(self.now.item(magazine).pose.within(self.gun().pose).pos)
    }
}
