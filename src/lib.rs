//! The `parapet` command: it parses the arguments and picks plugins. No rule of the game lives
//! here. [`Game`] is the way in for tests.

mod assets;
mod check;
mod cli;
#[cfg(windows)]
mod console;
mod device;
mod doctor;
mod drive;
mod error;
mod game;
mod gym;
mod lines;
mod lobby;
mod log;
mod output;
mod paths;
mod play;
mod recording;
mod reload;
mod replay;
mod results;
mod serve;
mod settings;
mod storage;
mod trace;
mod travel;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use parapet_snapshot::events;

pub use drive::TrackingNoise;
pub use error::Error;
pub use game::{Game, Start};
pub use parapet_snapshot::{
    ButtonState, ConsoleState, Figure, GuardState, GunState, HandState, ItemState, LessonState,
    MarkerState, MissionState, PaneState, PanelState, PlayerState, Snapshot, Standing, TargetState,
};

/// Does what the command line asks.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    console::attach();
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::say_fatal(error);
            ExitCode::FAILURE
        }
    }
}

/// Adds the menu's pages as `drive` has them, keeping settings and progress in those files.
pub fn install_lobby(
    app: &mut bevy::app::App,
    settings: Option<PathBuf>,
    progress: Option<PathBuf>,
) {
    #[derive(Parser)]
    struct Defaults {
        #[command(flatten)]
        options: cli::Options,
    }
    let options = &Defaults::parse_from(["parapet"]).options;
    let (results, settings) =
        (results::Results::kept_in(progress), settings::SettingsFile::kept_in(settings));
    lobby::Lobby::new(lobby::Memory::of_script(options), results, settings, options).install(app);
}
