//! `parapet drive`: the real game, played from JSON lines. `docs/drive.md` has the format.

mod autopilot;
mod line;
mod noise;

use std::{
    io, thread,
    time::{Duration, Instant},
};

use parapet_autopilot::Routine;
use parapet_core::{Controls, Frame};
use parapet_menu::ScriptsClipboard;
use serde_json::json;

use autopilot::Autoplay;
pub use noise::TrackingNoise;

use crate::{
    Error, Game, Start,
    cli::Options,
    lines::{Lines, write_line},
    lobby::Lobby,
    recording::recorder,
    reload::watch_for_edits,
    trace::trace_to,
};

const DEFAULT_HZ: u32 = 90;
const LONGEST_LINE: usize = 1 << 20;

pub fn drive(
    start: Start,
    lobby: Lobby,
    options: &Options,
    is_noisy: bool,
    routine: Option<Routine>,
) -> Result<(), Error> {
    let mut noise = is_noisy.then(|| TrackingNoise::new(&start.files, options.seed)).transpose()?;
    let mut autoplay =
        routine.map(|it| Autoplay::new(it, &start.files, options.seed)).transpose()?;
    let start = start.with_settings(&lobby.settings.stored);
    let recorder = options.record.as_ref().map(|path| recorder(path, &start)).transpose()?;
    let mut game = Game::new(start, |app| {
        if let Some(recorder) = recorder {
            app.insert_resource(recorder);
        }
        if let Some(folder) = &options.assets {
            watch_for_edits(app, folder);
        }
        lobby.install(app);
        app.init_resource::<ScriptsClipboard>();
        options.trace.iter().try_for_each(|path| trace_to(app, path))
    })?;
    let duration = 1.0 / f64::from(options.hz.unwrap_or(DEFAULT_HZ));
    let mut controls = Controls::default();
    let mut due = Instant::now();
    for line in Lines::new(io::stdin().lock(), LONGEST_LINE) {
        let is_solo = game.is_solo();
        let request = match line {
            Ok(line) => {
                line::interpret(&line, &controls, game.world_mut(), is_solo, routine.is_some())
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
            Err(error) => return Err(error.into()),
        };
        let written = match request {
            Ok(line::Request { frames, controls: set, mut commands, clipboard, autopilot }) => {
                if let Some(text) = clipboard {
                    game.world_mut().insert_resource(ScriptsClipboard(text));
                }
                controls = set;
                if let Some((autoplay, is_on)) = autoplay.as_mut().zip(autopilot) {
                    autoplay.is_on = is_on;
                }
                if frames == 0 && !commands.is_empty() {
                    game.run(Frame {
                        duration: 0.0,
                        controls: controls.clone(),
                        commands: commands.split_off(0),
                    });
                }
                for _ in 0..frames {
                    if let Some(autoplay) = &mut autoplay {
                        autoplay.write(&mut controls, &mut game, duration);
                    }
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
                let mut snapshot = game.snapshot();
                if let Some(autoplay) = &mut autoplay {
                    autoplay.share_events(&mut snapshot);
                }
                write_line(&mut io::stdout(), &snapshot)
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
