//! `parapet drive`: the real game, played from JSON lines. `docs/drive.md` has the format.

mod line;
mod noise;

use std::{
    io, thread,
    time::{Duration, Instant},
};

use parapet_core::{frame::Frame, input::Controls};
use parapet_game::{Error, Game};
use parapet_menu::ScriptClipboard;
use parapet_storage::lines::{Lines, write_line};
use serde_json::json;

pub use noise::TrackingNoise;

const DEFAULT_HZ: u32 = 90;
const LONGEST_LINE: usize = 1 << 20;

/// Plays standard input to its end. `hz` is the frames in a second.
pub fn drive(
    mut game: Game,
    hz: Option<u32>,
    mut noise: Option<TrackingNoise>,
) -> Result<(), Error> {
    game.world_mut().init_resource::<ScriptClipboard>();
    let duration = 1.0 / f64::from(hz.unwrap_or(DEFAULT_HZ));
    let mut controls = Controls::default();
    let mut due = Instant::now();
    for line in Lines::new(io::stdin().lock(), LONGEST_LINE) {
        let is_solo = game.is_solo();
        let request = match line {
            Ok(line) => line::interpret(&line, &controls, game.world_mut(), is_solo),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
            Err(error) => return Err(error.into()),
        };
        let written = match request {
            Ok(line::Instruction { courier, frames, controls: set, mut commands, clipboard }) => {
                if let Some(text) = clipboard {
                    game.world_mut().insert_resource(ScriptClipboard(text));
                }
                if courier.is_none() {
                    controls = set;
                }
                if frames == 0 && !commands.is_empty() {
                    game.run(Frame {
                        duration: 0.0,
                        controls: controls.clone(),
                        commands: commands.split_off(0),
                    });
                }
                for _ in 0..frames {
                    let (controls, commands) = (controls.clone(), commands.split_off(0));
                    let mut frame = Frame { duration, controls, commands };
                    if let Some(noise) = &mut noise {
                        noise.disturb(&mut frame);
                    }
                    if !game.is_solo() {
                        wait_for_frame(&mut due, frame.duration);
                    }
                    game.run(frame);
                }
                // A courier may have been left behind on joining a game.
                let snapshot = courier.and_then(|it| game.snapshot_of(it));
                write_line(&mut io::stdout(), &snapshot.unwrap_or_else(|| game.snapshot()))
            }
            Err(cause) => write_line(&mut io::stdout(), &json!({"error": cause})),
        };
        match written {
            // The script has read all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            other => other?,
        }
        if game.has_quit() {
            break;
        }
    }
    Ok(())
}

/// Keeps to real time. After a wait for the script it starts afresh, and does not hurry.
fn wait_for_frame(due: &mut Instant, seconds: f64) {
    let period = Duration::from_secs_f64(seconds);
    *due = (*due + period).max(Instant::now() - period);
    thread::sleep(due.saturating_duration_since(Instant::now()));
}
