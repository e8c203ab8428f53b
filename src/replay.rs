//! `parapet replay`: opens a recording, and plays it with no view.

use std::{io, path::Path};

use parapet_core::data::DataError;
use parapet_game::{Error, Game, Start};
use parapet_replay::{RecordingReader, ReplayBuffer, SETTLING, Timeline, open_recording, restore};
use parapet_snapshot::{events::drop_events, trace_to};
use parapet_storage::lines::write_line;

use crate::{check::load_everything, cli::Options};

/// The start to play from, and whether its controls can be played.
pub fn open(path: &Path, options: &Options) -> Result<(Start, RecordingReader, bool), Error> {
    let (start, reader) = open_recording(path, options.assets.as_deref())?;
    let mut start = Start::from(start);
    if let Err(why) = load_everything(&start) {
        start.files = parapet_assets::load(options.assets.as_deref())?;
        load_everything(&start)?;
        eprintln!(
            "The tuning in {} is of another release ({}), so this one's is used.",
            path.display(),
            why.summary()
        );
        let has_keyframes = reader.has_keyframes;
        return Ok((start, reader, !has_keyframes));
    }
    if !reader.is_of_this_game && !reader.is_clip {
        eprintln!(
            "{} was made with other models or tuning, so it may play out differently.",
            path.display()
        );
    }
    let is_playable = !reader.is_clip;
    Ok((start, reader, is_playable))
}

/// Returns a fault that ended it early, beside all that came before.
pub fn read_timeline(
    reader: &mut RecordingReader,
    mut game: Option<Game>,
) -> (Timeline, Result<(), DataError>) {
    let mut timeline = Timeline::default();
    let mut read = || {
        while let Some(frame) = reader.next_frame()? {
            let mut keyframe = reader.keyframe.take();
            if let Some(game) = &mut game {
                game.run(frame);
                game.world_mut().run_system_cached(drop_events).ok();
                keyframe = game.world_mut().resource::<ReplayBuffer>().fresh().cloned();
            }
            keyframe
                .map(|keyframe| timeline.add(keyframe))
                .transpose()
                .map_err(|why| reader.fault(why))?;
        }
        Ok(())
    };
    let ending = read();
    (timeline, ending)
}

pub fn print_end(path: &Path, options: &Options) -> Result<(), Error> {
    let (start, mut reader, is_playable) = open(path, options)?;
    let mut game = Game::new(start, |app| {
        Ok(options.trace.iter().try_for_each(|path| trace_to(app, path))?)
    })?;
    if is_playable {
        while let Some(frame) = reader.next_frame()? {
            game.world_mut().run_system_cached(drop_events).ok();
            reader.hand_over_levels(&mut game.world_mut().resource_mut());
            game.run(frame);
        }
    } else {
        let (timeline, ending) = read_timeline(&mut reader, None);
        ending?;
        let frames = timeline.frame_times(0.0..=f64::MAX);
        if !frames.is_empty() {
            let hardware = reader.hardware.unwrap_or_default().0;
            eprintln!("It was drawn on {hardware:?}: {}.", frames.in_one_line());
        }
        restore(game.world_mut(), &timeline, timeline.span().1, SETTLING)?;
    }
    Ok(write_line(&mut io::stdout(), &game.snapshot())?)
}
