//! Writes recordings and clips.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::prelude::*;
use parapet_city::{Door, LevelSource};
use parapet_core::{Controls, Files, Frame, GameCommand};
use parapet_film::{Reel, Still};
use parapet_view::Loading;

use super::format::{Entry, Header};
use crate::{
    Error, Start,
    lines::write_line,
    output::{Kind, Output},
    paths,
    storage::Draft,
};

/// Once it is a resource, every frame is written to it.
#[derive(Resource)]
pub struct Recorder {
    file: Output,
    controls: Controls,
    /// By name.
    written_levels: BTreeSet<String>,
}

pub fn recorder(path: &Path, start: &Start) -> Result<Recorder, Error> {
    let mut file = Output::new(path, Kind::Recording)?;
    file.write_later(&Header::of(start));
    Ok(Recorder { file, controls: default(), written_levels: default() })
}

/// It runs before the frame, so that one which crashes the game is in the file.
pub fn record(
    (frame, reel, files): (Res<Frame>, Res<Reel>, Res<Files>),
    loading: Option<Res<Loading>>,
    doors: Query<&Door>,
    mut recorder: ResMut<Recorder>,
) {
    let controls = (frame.controls != recorder.controls).then(|| frame.controls.clone());
    recorder.controls.clone_from(&frame.controls);
    let asked_for = frame.commands.iter().filter_map(|command| match command {
        GameCommand::Travel(level) => Some(level),
        _ => None,
    });
    let by_door = doors.iter().map(|door| &door.level);
    let new = by_door.filter(|&name| !recorder.written_levels.contains(name));
    let names: BTreeSet<_> = new.chain(asked_for).cloned().collect();
    let levels = names.iter().filter_map(|name| LevelSource::named(&files, name).ok()).collect();
    recorder.written_levels.extend(names);
    let (commands, still) = (frame.commands.clone(), reel.fresh().cloned());
    let entry = Entry { seconds: frame.duration, controls, commands, levels, still };
    match loading.is_some_and(|loading| loading.is_on()) {
        true => recorder.file.write_later(&entry),
        false => recorder.file.write(&entry),
    }
}

/// Writes stills to a new file in the user's data folder.
pub fn save_clip(start: &Start, stills: &[Arc<Still>]) -> Result<PathBuf, Error> {
    let folder = paths::clips().ok_or(Error::Other("you have no data folder"))?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let mut lines = Vec::new();
    write_line(&mut lines, &Header { is_clip: true, ..Header::of(start) })?;
    for still in stills {
        write_line(&mut lines, &Entry { still: Some(Still::clone(still)), ..default() })?;
    }
    let path = folder.join(format!("{now}.jsonl"));
    let saved = Draft::begin(&path).and_then(|draft| draft.write(lines)?.put_in_place());
    saved.map_err(|error| Error::Write(path.clone(), error)).and(Ok(path))
}
