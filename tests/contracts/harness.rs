//! Starts games in this process, and runs their frames with an autopilot's controls.

use std::{
    env,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use parapet::{Game, Snapshot, Start, TrackingNoise};
use parapet_autopilot::{Autopilot, AutopilotTuning, Next, Outcome, Pilot};
use parapet_core::{
    Controls, Difficulty, Files, Frame, courier::CourierIndex, data::Tuning, time::Clock,
};
use parapet_profile::{Profile, ProgressFile, SettingsFile};
use parapet_session::Session;
use tempfile::TempDir;

/// Frames in a second of the game's time.
pub const HZ: f64 = 45.0;

pub trait Route: FnOnce(Pilot) -> Self::Run + Send + 'static {
    type Run: Future<Output = Outcome> + Send + 'static;
}

impl<F, Run> Route for F
where
    F: FnOnce(Pilot) -> Run + Send + 'static,
    Run: Future<Output = Outcome> + Send + 'static,
{
    type Run = Run;
}

pub struct Player {
    pub game: Game,
    pub tuning: AutopilotTuning,
    hz: f64,
    noise: Option<TrackingNoise>,
    /// Holds the settings and progress files.
    _home: Option<TempDir>,
}

pub fn start(level: &str) -> Start {
    let assets = env::var_os("PARAPET_ASSETS").map(PathBuf::from);
    Start::new(level, assets.as_deref()).unwrap()
}

fn install_lobby(app: &mut App, settings: Option<PathBuf>, progress: Option<PathBuf>) {
    let profile =
        Profile::new(SettingsFile::kept_in(settings), ProgressFile::kept_in(progress), default());
    parapet_lobby::install(app, profile, Session::new(default()));
}

impl Player {
    pub fn of(start: Start, extend: impl FnOnce(&mut App)) -> Self {
        let tuning = AutopilotTuning::load(&start.files).unwrap();
        let game = Game::new(start, |app| {
            extend(app);
            Ok(())
        });
        Self { game: game.unwrap(), tuning, hz: HZ, noise: None, _home: None }
    }

    /// With the menu's pages, as `drive` has them.
    pub fn on(level: &str) -> Self {
        Self::of(start(level), |app| install_lobby(app, None, None))
    }

    /// With no settings file yet, so the game asks its first questions.
    pub fn on_first_run(level: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let [settings, progress] = ["settings.ron", "progress.ron"].map(|it| home.path().join(it));
        let lobby = |app: &mut App| install_lobby(app, Some(settings), Some(progress));
        Self { _home: Some(home), ..Self::of(start(level), lobby) }
    }

    /// With no pages, and with whatever `extend` adds.
    pub fn seeded(level: &str, seed: u64, extend: impl FnOnce(&mut App)) -> Self {
        let mut start = start(level);
        start.seed = seed;
        Self::of(start, extend)
    }

    pub fn at_hz(self, hz: f64) -> Self {
        Self { hz, ..self }
    }

    pub fn with_tracking_noise(mut self) -> Self {
        let noise = TrackingNoise::new(self.game.world_mut().resource::<Files>(), 0).unwrap();
        Self { noise: Some(noise), ..self }
    }

    /// The state now. The events are left for the pilot.
    pub fn peek(&mut self) -> Snapshot {
        let world = self.game.world_mut();
        let player = world.resource::<CourierIndex>().local_entity().unwrap();
        Snapshot::with_events(world, player, Vec::new()).unwrap()
    }

    /// None once the route is done. The test fails if it is stuck.
    pub fn next_controls(&mut self, autopilot: &mut Autopilot) -> Option<Controls> {
        match autopilot.next_controls(self.hz.recip(), || self.game.snapshot()) {
            Next::Controls(controls) => Some(controls),
            Next::Finished(Ok(())) => None,
            Next::Finished(Err(stuck)) => panic!("{stuck}"),
        }
    }

    pub fn run_frame(&mut self, controls: Controls) {
        let mut frame = Frame { duration: self.hz.recip(), controls, ..default() };
        self.noise.iter_mut().for_each(|noise| noise.disturb(&mut frame));
        self.game.run(frame);
    }

    pub fn play(&mut self, route: impl Route) {
        self.play_by(route, Self::run_frame);
    }

    /// `run_frame` must run one frame.
    pub fn play_by(&mut self, route: impl Route, mut run_frame: impl FnMut(&mut Self, Controls)) {
        let mut autopilot = Autopilot::new(self.tuning, route);
        while let Some(controls) = self.next_controls(&mut autopilot) {
            run_frame(self, controls);
        }
    }
}

/// Two players and a server over loopback, run in turn, so that a busy machine slows all alike.
/// Returns what each player sees at the end.
pub fn play_together(level: &str, first: impl Route, second: impl Route) -> [Snapshot; 2] {
    let mut hosted = start(level);
    hosted.difficulty = Some(Difficulty::Easy);
    let files = hosted.files.clone();
    let (hosted, host) = hosted.serving("127.0.0.1:0".parse().ok(), None).unwrap();
    let mut server = Game::new(hosted, |_| Ok(())).unwrap();
    let mut tick = || server.run(Frame { duration: Clock::TICK, ..default() });

    let invite = host.local_invite();
    let joining = thread::spawn(move || [(); 2].map(|()| Start::join(&invite, files.clone())));
    while !joining.is_finished() {
        tick();
        thread::sleep(Duration::from_secs_f64(Clock::TICK));
    }
    let join = |start| Player::of(start, |app| install_lobby(app, None, None));
    let mut players = joining.join().unwrap().map(|start| join(start.unwrap()));
    let tuning = players[0].tuning;
    let mut autopilots = [Autopilot::new(tuning, first), Autopilot::new(tuning, second)];

    let (mut controls, mut server_owes) = (<[Controls; 2]>::default(), 0.0);
    let mut is_playing = true;
    while std::mem::take(&mut is_playing) {
        let began = Instant::now();
        server_owes += HZ.recip();
        while server_owes >= Clock::TICK {
            server_owes -= Clock::TICK;
            tick();
        }
        for (nth, player) in players.iter_mut().enumerate() {
            if let Some(next) = player.next_controls(&mut autopilots[nth]) {
                (controls[nth], is_playing) = (next, true);
            }
            player.run_frame(controls[nth].clone());
        }
        // The connections' threads keep real time.
        thread::sleep(Duration::from_secs_f64(HZ.recip()).saturating_sub(began.elapsed()));
    }
    players.each_mut().map(Player::peek)
}
