//! Reads the game's state and events out of the world, for scripts, tests and the autopilot.

mod capture;
pub mod events;
mod figures;
mod format;
mod items;
mod mission;
mod trace;

pub use format::{
    ButtonState, ConsoleState, Figure, GuardState, GunState, HandState, ItemState, LessonState,
    MarkerState, MissionState, PaneState, PanelState, PlayerState, Snapshot, Standing, TargetState,
};
pub use trace::trace_to;
