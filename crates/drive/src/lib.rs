//! `parapet drive`: the real game, played from JSON lines. `docs/drive.md` has the format.

mod autopilot;
mod line;
mod noise;

use std::{
    io, thread,
    time::{Duration, Instant},
};

use parapet_core::{
    frame::Frame,
    input::{Controls, GameCommand},
};
use parapet_game::{Error, Game};
use parapet_menu::ScriptClipboard;
use parapet_snapshot::Snapshot;
use parapet_storage::lines::{Lines, write_line};
use serde_json::json;

use line::Instruction;

pub use autopilot::Autoplay;
pub use noise::TrackingNoise;

const DEFAULT_HZ: u32 = 90;
const LONGEST_LINE: usize = 1 << 20;

/// Plays standard input to its end. `hz` is the frames in a second.
pub fn drive(
    mut game: Game,
    hz: Option<u32>,
    noise: Option<TrackingNoise>,
    autoplay: Option<Autoplay>,
) -> Result<(), Error> {
    game.world_mut().init_resource::<ScriptClipboard>();
    let duration = 1.0 / f64::from(hz.unwrap_or(DEFAULT_HZ));
    let (controls, due) = (Controls::default(), Instant::now());
    let mut driver = Driver { game, duration, noise, autoplay, controls, due };
    for line in Lines::new(io::stdin().lock(), LONGEST_LINE) {
        let Driver { game, controls, autoplay, .. } = &mut driver;
        let instruction = match line {
            Ok(line) => line::interpret(&line, controls, game.world_mut(), autoplay.is_some()),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
            Err(error) => return Err(error.into()),
        };
        let written = match instruction {
            Ok(instruction) => write_line(&mut io::stdout(), &driver.carry_out(instruction)),
            Err(cause) => write_line(&mut io::stdout(), &json!({"error": cause})),
        };
        match written {
            // The script has read all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            other => other?,
        }
        if driver.game.has_quit() {
            break;
        }
    }
    Ok(())
}

struct Driver {
    game: Game,
    /// Seconds in a frame.
    duration: f64,
    noise: Option<TrackingNoise>,
    autoplay: Option<Autoplay>,
    /// The local player's, with no noise.
    controls: Controls,
    /// When the last frame of a shared game was.
    due: Instant,
}

impl Driver {
    fn carry_out(&mut self, instruction: Instruction) -> Snapshot {
        let Instruction { courier, frames, controls, mut commands, clipboard, autopilot } =
            instruction;
        if let Some(text) = clipboard {
            self.game.world_mut().insert_resource(ScriptClipboard(text));
        }
        if let Some((autoplay, is_on)) = self.autoplay.as_mut().zip(autopilot) {
            autoplay.is_on = is_on;
        }
        if courier.is_none() {
            self.controls = controls;
        }
        if frames == 0 && !commands.is_empty() {
            let (controls, commands) = (self.controls.clone(), commands.split_off(0));
            self.game.run(Frame { duration: 0.0, controls, commands });
        }
        (0..frames).for_each(|_| self.run_frame(commands.split_off(0)));
        // The courier may have been left behind meanwhile, on joining a game.
        if let Some(snapshot) = courier.and_then(|it| self.game.snapshot_of(it)) {
            return snapshot;
        }
        let mut snapshot = self.game.snapshot();
        if let Some(autoplay) = &mut self.autoplay {
            autoplay.share_events(&mut snapshot);
        }
        snapshot
    }

    fn run_frame(&mut self, commands: Vec<GameCommand>) {
        if let Some(autoplay) = &mut self.autoplay {
            autoplay.write(&mut self.controls, &mut self.game, self.duration);
        }
        let mut frame =
            Frame { duration: self.duration, controls: self.controls.clone(), commands };
        if let Some(noise) = &mut self.noise {
            noise.disturb(&mut frame);
        }
        if !self.game.is_solo() {
            wait_for_frame(&mut self.due, frame.duration);
        }
        self.game.run(frame);
    }
}

/// Keeps to real time. After a wait for the script it starts afresh, and does not hurry.
fn wait_for_frame(due: &mut Instant, seconds: f64) {
    let period = Duration::from_secs_f64(seconds);
    *due = (*due + period).max(Instant::now() - period);
    thread::sleep(due.saturating_duration_since(Instant::now()));
}
