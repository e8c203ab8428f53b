//! `parapet gym`: measures each mass and move by running the real movement code in the gym.
//! Levels are built to these figures.

mod runner;
mod trials;

use std::io::{self, Write};

use parapet_core::Mass;

use crate::{Error, cli::Options};
use runner::Runner;

const DEFAULT_HZ: u32 = 90;

/// Two Markdown tables.
pub fn print_figures(options: &Options) -> Result<(), Error> {
    if options.level.is_some() {
        return Err(Error::Other("gym measures in its own level, so it takes no --level"));
    }
    let runner = |mass| Runner::new(options.start("gym")?, options.hz.unwrap_or(DEFAULT_HZ), mass);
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
