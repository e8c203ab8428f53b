//! The command line.

use std::{net::SocketAddr, path::PathBuf};

use clap::{Args, Parser, Subcommand};
use parapet_autopilot::Routine;
use parapet_core::settings::{Difficulty, Graphics};
use parapet_game::{Error, Start};
use parapet_net::{Invite, PlayerName};
use parapet_session::HostOptions;

/// A co-op VR first-person shooter. With no command it plays alone: in the headset if there
/// is one, and otherwise on the flat screen.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play, and print an invite with which up to three friends can join
    Host,
    /// Play in a friend's game
    Join {
        #[arg(required = true)]
        invite: Vec<String>,
    },
    /// Run a server with no player, window or sound, and print its invite
    Serve,
    /// Play with no window, from JSON lines on standard input
    Drive {
        /// Play in that game, in real time
        #[arg(long, value_name = "INVITE")]
        join: Option<Invite>,
        /// Add a real headset's jitter, blips, dropouts and late frames, from --seed
        #[arg(long)]
        tracking_noise: bool,
        /// Let the autopilot write the controls: skirmish or sweep
        #[arg(long, value_name = "ROUTINE")]
        autopilot: Option<Routine>,
    },
    /// View a recording
    Replay {
        file: PathBuf,
        /// Print the last snapshot and open no window
        #[arg(long)]
        headless: bool,
    },
    /// Check every asset and level
    Check,
    /// Say whether this machine can play, and what to do if not
    Doctor,
    /// Measure each mass and move by running them, and print the figures
    Gym,
    /// Succeed if an OpenXR runtime answers. The game runs this while it waits for one
    #[command(hide = true)]
    ProbeRuntime,
}

#[derive(Args)]
#[command(next_help_heading = "Hosting")]
pub struct Hosting {
    /// The UDP address to listen on [default: port 47800 of every address]
    #[arg(long, global = true, value_name = "ADDR:PORT")]
    pub bind: Option<SocketAddr>,
    /// The address to put in the invite, such as your router's
    #[arg(long, global = true, value_name = "ADDR:PORT", value_parser = parse_reachable)]
    pub advertise: Option<SocketAddr>,
    /// Ask the router, by UPnP, to forward the port while the game lasts
    #[arg(long, global = true)]
    pub map_port: bool,
    /// Let players' rounds hurt each other
    #[arg(long, global = true)]
    pub friendly_fire: bool,
}

#[derive(Args)]
pub struct Options {
    /// A level's name, or a level file [default: hideout, or for drive, flat]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub level: Option<String>,
    /// Where all randomness comes from, and which contract `--level endless` is
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// easy, normal or hard [default: as in the settings]
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_difficulty)]
    pub difficulty: Option<Difficulty>,
    /// Show guards' cones and paths, and noises. F3 does too
    #[arg(long, global = true)]
    pub debug_view: bool,
    /// A folder whose files change or add to the built-in assets
    #[arg(long, global = true, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// Use the mouse and keyboard even if there is a headset
    #[arg(long, global = true)]
    pub flat: bool,
    /// Record a solo game, for `replay`
    #[arg(long, global = true, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write a snapshot of every frame, as JSON lines
    #[arg(long, global = true, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// minimal, low, medium or high [default: as in the settings]
    #[arg(long, global = true, value_name = "PRESET", value_parser = parse_graphics)]
    pub graphics: Option<Graphics>,
    /// Make every frame last 1/N s of game time, however slowly it is drawn
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(5..=1000))]
    pub hz: Option<u32>,
    /// What partners call you
    #[arg(long, global = true, value_name = "NAME")]
    pub name: Option<PlayerName>,
    /// Where to keep wins and best results [default: in your data folder; for drive, nowhere]
    #[arg(long, global = true, value_name = "FILE")]
    pub progress: Option<PathBuf>,
    /// Where to keep settings [default: in your config folder; for drive, nowhere]
    #[arg(long, global = true, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    #[command(flatten)]
    pub hosting: Hosting,
}

fn parse_graphics(name: &str) -> Result<Graphics, &'static str> {
    name.parse().or(Err("the presets are minimal, low, medium and high"))
}

fn parse_reachable(text: &str) -> Result<SocketAddr, String> {
    let address = text.parse::<SocketAddr>().map_err(|error| error.to_string())?;
    let is_reachable = !address.ip().is_unspecified() && address.port() != 0;
    is_reachable.then_some(address).ok_or("nobody can connect to that address and port".into())
}

fn parse_difficulty(name: &str) -> Result<Difficulty, &'static str> {
    name.parse().or(Err("the difficulties are easy, normal and hard"))
}

impl Options {
    pub fn start(&self, default_level: &str) -> Result<Start, Error> {
        let level = self.level.as_deref().unwrap_or(default_level);
        let level =
            if level == "endless" { parapet_city::endless_level(self.seed) } else { level.into() };
        let mut start = Start::new(&level, self.assets.as_deref())?;
        (start.seed, start.difficulty) = (self.seed, self.difficulty);
        Ok(start)
    }
}

impl From<&Hosting> for HostOptions {
    fn from(&Hosting { bind, advertise, map_port, friendly_fire }: &Hosting) -> Self {
        Self { bind, advertise, map_port, friendly_fire }
    }
}
