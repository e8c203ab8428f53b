//! The `parapet` command, as a script or a player at a terminal meets it.

mod autopilot;
mod drive;
mod messages;
mod recording;
