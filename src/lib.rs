//! The `parapet` command: it parses the arguments and picks plugins. No rule of the game lives
//! here. [`Game`] is the way in for other programs.

mod check;
mod cli;
mod commands;
#[cfg(windows)]
mod console;
mod fatal;
mod paths;
mod replay;
mod setup;
#[cfg(feature = "view")]
mod view;

use std::process::ExitCode;

use clap::Parser;

pub use parapet_drive::TrackingNoise;
pub use parapet_game::{Error, Game, Start};
pub use parapet_snapshot::{
    ButtonState, ConsoleState, DeviceState, Figure, GripState, GuardState, GunState, HandState,
    ItemState, LessonState, MarkerState, MechanismState, MissionState, PaneState, PanelState,
    PlayerState, ReachState, Snapshot, Standing, TargetState,
};

/// Does what the command line asks.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    console::attach();
    match commands::run(&cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            fatal::say(error);
            ExitCode::FAILURE
        }
    }
}
