//! Times a player's frames while the autopilot strafes, fires in bursts and reloads.

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_autopilot::{Autopilot, AutopilotTuning, Next, Routine};
use parapet_core::{
    Alert, Controls, Files, Frame, GameCommand, Settings, data::Tuning, frame::advance,
};

use crate::{
    laps,
    measure::{FRAME, HZ, Times},
};

pub struct Courier {
    pub game: Game,
    pub times: Times,
    /// Since the times were last cleared.
    pub shots: usize,
    pub guards_fighting: usize,
    autopilot: Autopilot,
}

impl Courier {
    pub fn new(start: Start) -> Result<Self> {
        Self::in_game(Game::new(start, laps::add)?)
    }

    pub fn in_game(mut game: Game) -> Result<Self> {
        let settings = Settings { assisted_reload: true, spectator: false, ..default() };
        let settings = GameCommand::Settings(settings);
        game.run(Frame { commands: vec![settings], ..default() });
        let tuning = AutopilotTuning::load(game.world_mut().resource::<Files>())?;
        let (times, shots, guards_fighting) = default();
        Ok(Self { game, times, shots, guards_fighting, autopilot: Routine::Sweep.start(tuning, 0) })
    }

    pub fn play_frame(&mut self) {
        let frame = self.next_frame();
        self.times.time(|| self.game.run(frame));
    }

    /// Without Bevy's own schedules, and so without the view.
    pub fn play_frame_unseen(&mut self) {
        let frame = self.next_frame();
        self.times.time(|| advance(self.game.world_mut(), frame));
    }

    /// The autopilot and its snapshots are not timed.
    fn next_frame(&mut self) -> Frame {
        let duration = FRAME.as_secs_f64();
        let next = self.autopilot.next_controls(duration, || {
            let now = self.game.snapshot();
            self.shots += now.events.iter().filter(|event| event["type"] == "shot").count();
            self.guards_fighting =
                now.guards.iter().filter(|it| it.state == Alert::Fighting).count();
            now
        });
        let controls = match next {
            Next::Controls(controls) => controls,
            // `check_the_fight` reports it.
            Next::Finished(_) => Controls::default(),
        };
        Frame { duration, controls, ..default() }
    }

    pub fn start_counting(&mut self) {
        (self.times, self.shots) = default();
        laps::clear(&mut self.game);
    }

    /// A figure from a fight that has died down would flatter the game.
    pub fn check_the_fight(&self, guards: u16) -> Result {
        let (shots, fighting) = (self.shots, self.guards_fighting);
        match shots * HZ as usize > self.times.len() * 2 && fighting * 2 >= usize::from(guards) {
            true => Ok(()),
            false => Err(format!("only {shots} shots, and {fighting} guards fighting").into()),
        }
    }
}
