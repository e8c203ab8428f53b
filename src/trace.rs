//! Writes a snapshot of every frame of play.

use std::path::Path;

use bevy::prelude::*;
use parapet_core::FrameDone;
use parapet_view::Loading;

use crate::{
    Error, Snapshot,
    events::{EventLog, log_events},
    output::{Kind, Output},
};

/// Needs the events plugin.
pub fn trace_to(app: &mut App, path: &Path) -> Result<(), Error> {
    let mut file = Output::new(path, Kind::Trace)?;
    let write = move |world: &mut World, mut events: Local<Vec<_>>| {
        events.extend(world.resource::<EventLog>().latest());
        if !world.get_resource::<Loading>().is_some_and(Loading::is_on) {
            file.write(&Snapshot::of(world, std::mem::take(&mut events)));
        }
    };
    app.add_systems(FrameDone, write.after(log_events));
    Ok(())
}
