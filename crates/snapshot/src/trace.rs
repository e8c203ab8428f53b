//! Writes a snapshot of every frame of play.

use std::path::Path;

use bevy::prelude::*;
use parapet_core::{courier::CourierIndex, level::Loading, schedule::FrameDone};
use parapet_storage::{Output, OutputKind, WriteError};

use crate::{
    events::{EventLog, log_events},
    format::Snapshot,
};

/// Needs the events plugin.
pub fn trace_to(app: &mut App, path: &Path) -> Result<(), WriteError> {
    let mut file = Output::new(path, OutputKind::Trace)?;
    let write = move |world: &mut World, mut events: Local<Vec<_>>| {
        let Some(player) = world.resource::<CourierIndex>().local_entity() else {
            return;
        };
        events.extend(world.get::<EventLog>(player).into_iter().flat_map(EventLog::latest));
        if !world.get_resource::<Loading>().is_some_and(Loading::is_on)
            && let Some(snapshot) =
                Snapshot::with_events(world, player, std::mem::take(&mut events))
        {
            file.write(&snapshot);
        }
    };
    app.add_systems(FrameDone, write.after(log_events));
    Ok(())
}
