//! A scripted player for the gym's trials.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Mass, Mode},
    frame::Frame,
    input::{Action, Controls, GameCommand},
};
use parapet_game::{Error, Game, Start};
use parapet_snapshot::PlayerState;

/// The start of the gym's lane that is clear for two kilometres along −Z.
pub const LANE: Vec3 = Vec3::new(-150.0, 0.0, 0.0);
/// Seconds after which a trial is given up, as it would be with absurd tuning.
const PATIENCE: f64 = 300.0;

pub struct Runner {
    game: Game,
    frame: Frame,
    pub controls: Controls,
    pub now: PlayerState,
    /// The highest that the feet have been.
    pub peak: f32,
}

impl Runner {
    pub fn new(start: Start, hz: u32, mass: Mass) -> Result<Self, Error> {
        let mut game = Game::new(start, |_| Ok(()))?;
        let frame = Frame { duration: 1.0 / f64::from(hz), ..default() };
        let mut runner =
            Self { now: game.snapshot().player, game, frame, controls: default(), peak: 0.0 };
        runner.command(GameCommand::Place(LANE));
        runner.step();
        while runner.now.mass != mass {
            runner.tap(Action::Mass);
        }
        Ok(runner)
    }

    pub fn command(&mut self, command: GameCommand) {
        self.frame.commands.push(command);
    }

    /// In the air above the lane, moving along it.
    pub fn launch(&mut self, height: f32, speed: f32) {
        self.command(GameCommand::Place(LANE.with_y(height)));
        self.command(GameCommand::Velocity(Vec3::NEG_Z * speed));
        self.step();
    }

    pub fn step(&mut self) {
        let commands = std::mem::take(&mut self.frame.commands);
        self.game.run(Frame { commands, controls: self.controls.clone(), ..self.frame });
        self.now = self.game.snapshot().player;
        self.peak = self.peak.max(self.now.pos.y);
    }

    pub fn hold(&mut self, action: Action) {
        self.controls.held.insert(action);
    }

    pub fn tap(&mut self, action: Action) {
        self.hold(action);
        self.step();
        self.controls.held.remove(&action);
        self.step();
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds / self.frame.duration).round() as u32).for_each(|_| self.step());
    }

    pub fn until(&mut self, done: impl Fn(&PlayerState) -> bool) {
        for _ in 0..(PATIENCE / self.frame.duration) as u32 {
            self.step();
            if done(&self.now) {
                break;
            }
        }
    }

    pub fn land(&mut self) {
        self.until(|now| matches!(now.mode, Mode::Ground | Mode::Slide));
    }

    /// Up to top speed.
    pub fn sprint(&mut self) {
        self.controls.movement = Vec2::Y;
        self.hold(Action::Sprint);
        self.wait(2.0);
    }

    pub fn speed(&self) -> f32 {
        self.now.vel.xz().length()
    }

    /// Metres along the lane that `act` covers.
    pub fn distance(&mut self, act: impl FnOnce(&mut Self)) -> f32 {
        let from = self.now.pos.z;
        act(self);
        from - self.now.pos.z
    }
}
