//! `parapet gym`: measures each mass and move by running the real movement code in the gym.
//! Levels are built to these figures.

mod runner;
mod trials;

use std::io::{self, Write};

use parapet_core::avatar::Mass;
use parapet_game::{Error, Start};

use runner::Runner;

const DEFAULT_HZ: u32 = 90;

/// Two Markdown tables. `start` begins a game in the gym's level.
pub fn print_figures(
    start: impl Fn() -> Result<Start, Error>,
    hz: Option<u32>,
) -> Result<(), Error> {
    let runner = |mass| Runner::new(start()?, hz.unwrap_or(DEFAULT_HZ), mass);
    let mut out = io::stdout().lock();
    // Assets that do not load fail here, before half a table is printed.
    runner(Mass::Default)?;
    writeln!(out, "| by mass | default | light | heavy |\n|---|--:|--:|--:|")?;
    for (name, trial) in trials::BY_MASS {
        let [default, light, heavy] = [Mass::Default, Mass::Light, Mass::Heavy]
            .map(|mass| runner(mass).map(|mut runner| trial(&mut runner)));
        writeln!(out, "| {name} | {:.2} | {:.2} | {:.2} |", default?, light?, heavy?)?;
    }
    writeln!(out, "\n| at default mass | |\n|---|--:|")?;
    for (name, trial) in trials::MOVES {
        writeln!(out, "| {name} | {:.2} |", trial(&mut runner(Mass::Default)?))?;
    }
    Ok(())
}
