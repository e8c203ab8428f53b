//! One player in the real game, stepped a frame at a time.

use bevy::prelude::*;
use parapet::{Game, Snapshot, Start, TrackingNoise};
use parapet_core::{
    Action, Controls, Frame, GameCommand, Mass, Mode, Settings, courier::LocalPlayer,
};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use serde_json::Value;

pub struct Player {
    /// What the next frame is given. They keep their values until they are set again.
    pub controls: Controls,
    /// The state after the latest frame, with that frame's events.
    pub now: Snapshot,
    pub game: Game,
    /// Laid over the controls of each frame.
    pub noise: Option<TrackingNoise>,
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
            noise: None,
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

    pub fn settings(&mut self) -> Settings {
        let world = self.game.world_mut();
        world.query_filtered::<&Settings, With<LocalPlayer>>().single(world).unwrap().clone()
    }

    /// Changes the settings with the next frame.
    pub fn set(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings();
        change(&mut settings);
        self.command(GameCommand::Settings(settings));
    }

    pub fn step(&mut self) {
        self.step_unseen();
        self.now = self.game.snapshot();
        self.events.extend_from_slice(&self.now.events);
    }

    /// With no snapshot, for a long test that reads the world itself.
    pub fn step_unseen(&mut self) {
        let mut frame = Frame {
            duration: self.frame_seconds,
            controls: self.controls.clone(),
            commands: std::mem::take(&mut self.commands),
        };
        self.noise.iter_mut().for_each(|noise| noise.disturb(&mut frame));
        self.game.run(frame);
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

    pub fn feet(&self) -> Vec3 {
        self.now.player.pos
    }

    /// With the next frame.
    pub fn launch(&mut self, feet: Vec3, velocity: Vec3) {
        self.command(GameCommand::Place(feet));
        self.command(GameCommand::Velocity(velocity));
    }

    pub fn add_box(&mut self, from: Vec3, to: Vec3) {
        self.command(GameCommand::Block { pos: from.midpoint(to), size: (to - from).abs() });
    }

    pub fn become_mass(&mut self, mass: Mass) {
        while self.now.player.mass != mass {
            self.tap(Action::Mass);
        }
    }

    /// Returns the highest that the feet were on the way.
    pub fn run_to_landing(&mut self) -> f32 {
        let mut peak = self.feet().y;
        self.run_until(200.0, |now| {
            peak = peak.max(now.player.pos.y);
            matches!(now.player.mode, Mode::Ground | Mode::Slide)
        });
        peak
    }

    /// Steps until `done` or for `seconds`, and returns how long it took if it happened.
    pub fn time_until(&mut self, seconds: f32, done: impl Fn(&Snapshot) -> bool) -> Option<f32> {
        let frames = (1..=self.frames_in(seconds)).find(|_| {
            self.step();
            done(&self.now)
        });
        frames.map(|frames| frames as f32 * self.dt())
    }

    /// Every frame of that many seconds.
    pub fn snapshots_for(&mut self, seconds: f32) -> Vec<Snapshot> {
        let frames = (0..self.frames_in(seconds)).map(|_| {
            self.step();
            self.now.clone()
        });
        frames.collect()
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

/// For a property test that tries the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(5), None);
    ProptestConfig { cases, rng_seed, failure_persistence, max_shrink_iters: 32, ..default() }
}
