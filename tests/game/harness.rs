//! One player in the real game, stepped a frame at a time.

use parapet::{Game, Snapshot, Start};
use parapet_core::{Action, Controls, Frame, GameCommand, Settings};
use serde_json::Value;

pub struct Player {
    /// What the next frame is given. They keep their values until they are set again.
    pub controls: Controls,
    /// The state after the latest frame, with that frame's events.
    pub now: Snapshot,
    pub game: Game,
    frame_seconds: f64,
    commands: Vec<GameCommand>,
    events: Vec<Value>,
}

impl Player {
    pub const HZ: f64 = 90.0;

    /// On the empty level, at the origin, facing −Z.
    pub fn new() -> Self {
        Self::at_hz(Self::HZ)
    }

    pub fn at_hz(hz: f64) -> Self {
        Self::from_start(Start::new("flat", None).unwrap(), hz)
    }

    pub fn on_level(level: &str) -> Self {
        Self::from_start(Start::new(level, None).unwrap(), Self::HZ)
    }

    pub fn from_start(start: Start, hz: f64) -> Self {
        Self::from_game(Game::new(start, |_| Ok(())).unwrap(), hz)
    }

    pub fn from_game(mut game: Game, hz: f64) -> Self {
        Self {
            controls: Controls::default(),
            now: game.snapshot(),
            game,
            frame_seconds: hz.recip(),
            commands: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Seconds in one frame.
    pub fn dt(&self) -> f32 {
        self.frame_seconds as f32
    }

    /// The nearest whole number of frames, and at least one.
    pub fn frames_in(&self, seconds: f32) -> usize {
        ((f64::from(seconds) / self.frame_seconds).round() as usize).max(1)
    }

    /// It is carried out with the next frame.
    pub fn command(&mut self, command: GameCommand) {
        self.commands.push(command);
    }

    /// Changes the settings with the next frame.
    pub fn set(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.game.world_mut().resource::<Settings>().clone();
        change(&mut settings);
        self.command(GameCommand::Settings(settings));
    }

    pub fn step(&mut self) {
        self.game.run(Frame {
            duration: self.frame_seconds,
            controls: self.controls.clone(),
            commands: std::mem::take(&mut self.commands),
        });
        self.now = self.game.snapshot();
        self.events.extend_from_slice(&self.now.events);
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..self.frames_in(seconds) {
            self.step();
        }
    }

    /// Steps until `done`, and fails the test if that takes longer than `seconds` of game time.
    #[track_caller]
    pub fn run_until(&mut self, seconds: f32, mut done: impl FnMut(&Snapshot) -> bool) {
        for _ in 0..self.frames_in(seconds) {
            self.step();
            if done(&self.now) {
                return;
            }
        }
        panic!("it had not happened after {seconds} s: {:#?}", self.now);
    }

    /// From the next frame on.
    pub fn hold(&mut self, action: Action) {
        self.controls.held.insert(action);
    }

    /// From the next frame on.
    pub fn release(&mut self, action: Action) {
        self.controls.held.remove(&action);
    }

    /// Runs one frame with the button down and one with it up.
    pub fn tap(&mut self, action: Action) {
        self.hold(action);
        self.step();
        self.release(action);
        self.step();
    }

    /// All the events since this was last called.
    pub fn take_events(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.events)
    }
}

pub fn of_type<'a>(events: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["type"] == kind)
}

pub fn count(events: &[Value], kind: &str) -> usize {
    of_type(events, kind).count()
}
