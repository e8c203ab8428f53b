//! `parapet check`: loads everything that the game would, and every level.

use parapet_city::LevelSource;

use crate::{Error, Game, Start, cli::Options, game::Role};

pub fn check(options: &Options) -> Result<(), Error> {
    let start = Start::new(options.level.as_deref().unwrap_or("flat"), options.assets.as_deref())?;
    load_everything(&start)?;
    let files = &start.files;
    for name in files.names_in("levels") {
        LevelSource::find(files, name)?.parse(files)?;
    }
    let count = |folder| files.names_in(folder).count();
    println!(
        "No faults in the tuning, bindings, {} guns, {} guards or {} levels.",
        count("guns"),
        count("guards"),
        count("levels")
    );
    Ok(())
}

/// Finds the faults that would stop this game from starting, without opening anything.
pub fn load_everything(start: &Start) -> Result<(), Error> {
    let trial = Start {
        files: start.files.clone(),
        level: start.level.clone(),
        settings: start.settings.clone(),
        role: Role::Solo,
        seed: start.seed,
        difficulty: None,
    };
    let with_input = |app: &mut bevy::app::App| {
        app.add_plugins((parapet_flat::plugin, parapet_xr::data));
        Ok(())
    };
    Game::new(trial, with_input).map(drop)
}
