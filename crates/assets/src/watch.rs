//! Watches the `--assets` folder, and turns each edit of a tuning file into a command.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, read_text},
    frame::Frame,
    input::GameCommand,
    notice::Notice,
    schedule::Authority,
};

use crate::load::list;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

type Texts = BTreeMap<String, Result<String, String>>;

/// The disk is read on a thread of its own, so that it never holds up a frame.
pub fn watch_for_edits(app: &mut App, folder: &Path) {
    let (edited, edits) = mpsc::channel();
    let folder = PathBuf::from(folder);
    let mut sent = read_tuning(&folder).unwrap_or_default();
    thread::spawn(move || {
        let mut earlier = sent.clone();
        loop {
            thread::sleep(POLL_INTERVAL);
            let now = read_tuning(&folder).unwrap_or_default();
            // A file counts once it has stopped changing, so that half a save is never read.
            for (name, text) in now.iter().filter(|&(name, text)| earlier.get(name) == Some(text)) {
                if sent.insert(name.clone(), text.clone()).as_ref() != Some(text)
                    && edited.send((name.clone(), text.clone())).is_err()
                {
                    return;
                }
            }
            earlier = now;
        }
    });
    let edits = Mutex::new(edits);
    app.add_systems(
        PreUpdate,
        (move |mut frame: ResMut<Frame>, mut notices: MessageWriter<Notice>| {
            for (path, text) in edits.lock().iter().flat_map(|edits| edits.try_iter()) {
                match text {
                    Ok(text) => frame.commands.push(GameCommand::Retune { path, text }),
                    Err(error) => drop(notices.write(Notice(error))),
                }
            }
        })
        // In co-op an edit waits, since everyone must have the same tuning.
        .run_if(resource_exists::<Authority>),
    );
}

fn read_tuning(folder: &Path) -> Result<Texts, DataError> {
    let tuning = list(folder)?.into_iter().filter(|(name, _)| Files::is_tuning(name));
    Ok(tuning
        .map(|(name, path)| {
            (name, read_text(&path).map_err(|it| it.notice("The last good values stay in effect.")))
        })
        .collect())
}
