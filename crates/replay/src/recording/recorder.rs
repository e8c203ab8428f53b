//! Writes recordings and clips.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::prelude::*;
use parapet_city::{Door, LevelSource};
use parapet_core::{
    courier::{Couriers, LocalPlayer},
    data::Files,
    frame::Frame,
    id::PlayerId,
    input::{Controls, GameCommand},
    level::Loading,
    timing::Hardware,
};
use parapet_storage::{AtomicFile, Output, OutputKind, WriteError, lines::write_line};

use super::format::{FrameLine, Header, Recorded};
use crate::{buffer::ReplayBuffer, keyframe::Keyframe};

/// Once it is a resource, every frame is written to it.
#[derive(Resource)]
pub struct Recorder {
    file: Output,
    controls: Controls,
    /// As the file has those of the other couriers.
    others: BTreeMap<PlayerId, Controls>,
    /// By name.
    written_levels: BTreeSet<String>,
}

impl Recorder {
    pub fn new(path: &Path, start: &Recorded) -> Result<Self, WriteError> {
        let mut file = Output::new(path, OutputKind::Recording)?;
        file.write_later(&Header::of(start));
        Ok(Self { file, controls: default(), others: default(), written_levels: default() })
    }
}

/// It runs before the frame, so that one which crashes the game is in the file.
pub fn record(
    (frame, buffer, files): (Res<Frame>, Res<ReplayBuffer>, Res<Files>),
    loading: Option<Res<Loading>>,
    doors: Query<&Door>,
    mut couriers: Couriers<(&PlayerId, &Controls, Has<LocalPlayer>)>,
    mut recorder: ResMut<Recorder>,
) {
    let controls = (frame.controls != recorder.controls).then(|| frame.controls.clone());
    recorder.controls.clone_from(&frame.controls);
    let asked_for = frame.commands.iter().filter_map(|command| match command.unaddressed() {
        GameCommand::Travel(level) => Some(level),
        _ => None,
    });
    let by_door = doors.iter().map(|door| &door.level);
    let new = by_door.filter(|&name| !recorder.written_levels.contains(name));
    let names: BTreeSet<_> = new.chain(asked_for).cloned().collect();
    let levels = names.iter().filter_map(|name| LevelSource::named(&files, name).ok()).collect();
    recorder.written_levels.extend(names);
    // Whatever has written another courier's controls is not there in a replay.
    let mut commands = Vec::new();
    for (&player, controls, is_local) in &mut couriers {
        if !is_local && recorder.others.insert(player, controls.clone()).as_ref() != Some(controls)
        {
            commands.push(GameCommand::Controls(controls.clone()).for_courier(player));
        }
    }
    commands.extend_from_slice(&frame.commands);
    let keyframe = buffer.fresh().cloned();
    let entry = FrameLine { seconds: frame.duration, controls, commands, levels, keyframe };
    match loading.is_some_and(|loading| loading.is_on()) {
        true => recorder.file.write_later(&entry),
        false => recorder.file.write(&entry),
    }
}

/// Writes keyframes to a new file in that folder.
pub fn save_clip(
    folder: &Path,
    start: &Recorded,
    keyframes: &[Arc<Keyframe>],
    hardware: Hardware,
) -> Result<PathBuf, WriteError> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let path = folder.join(format!("{now}.jsonl"));
    let hardware = Some(hardware).filter(|it| !it.0.is_empty());
    let write = || {
        let mut lines = Vec::new();
        write_line(&mut lines, &Header { is_clip: true, hardware, ..Header::of(start) })?;
        for keyframe in keyframes {
            write_line(
                &mut lines,
                &FrameLine { keyframe: Some(Keyframe::clone(keyframe)), ..default() },
            )?;
        }
        AtomicFile::begin(&path)?.write(lines)?.commit()
    };
    write().map_err(|error| WriteError(path.clone(), error)).and(Ok(path))
}
