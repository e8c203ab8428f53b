//! Writes a snapshot of every frame.

use std::path::Path;

use bevy::prelude::*;
use parapet_core::FrameDone;

use crate::{
    Error, Snapshot,
    events::{EventLog, log_events},
    lines::LineFile,
};

/// Needs the events plugin.
pub fn trace_to(app: &mut App, path: &Path) -> Result<(), Error> {
    let mut file = LineFile::create(path)?;
    let write = move |world: &mut World| {
        let events = world.resource::<EventLog>().latest();
        file.write(&Snapshot::of(world, events));
    };
    app.add_systems(FrameDone, write.after(log_events));
    Ok(())
}
