//! The `parapet` command, as a script or a player at a terminal meets it.

mod drive;
mod messages;
mod recording;
