//! Reads the game's state and events out of the world, for scripts, tests and the autopilot.

mod capture;
mod devices;
pub mod events;
mod figures;
mod format;
mod hands;
mod items;
mod mission;
mod trace;

pub use format::{
    ButtonState, ConsoleState, DeviceState, Figure, GripState, GuardState, GunState, HandState,
    ItemState, LessonState, MarkerState, MechanismState, MissionState, PaneState, PanelState,
    PlayerState, ReachState, Snapshot, Standing, TargetState,
};
pub use trace::trace_to;
