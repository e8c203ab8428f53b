//! The files that a run reads and writes. None may be written as two things, or over an input.

use std::{
    fs,
    path::{Path, PathBuf},
};

use parapet_game::Error;
use parapet_storage::{behind_links, folder_of, folders, remove_abandoned_drafts};
use same_file::{Handle, is_same_file};

use crate::cli::Options;

pub fn settings(options: &Options) -> Option<PathBuf> {
    options.settings.clone().or_else(folders::settings)
}

pub fn progress(options: &Options) -> Option<PathBuf> {
    options.progress.clone().or_else(folders::progress)
}

pub fn player_key(options: &Options) -> Option<PathBuf> {
    Some(settings(options)?.with_added_extension("key"))
}

pub fn remove_leftovers(options: &Options) {
    let files =
        [settings(options), progress(options), player_key(options), folders::recent_games()];
    let holding = files.iter().flatten().map(|file| folder_of(&behind_links(file)).into());
    holding.chain(folders::clips()).for_each(|folder| remove_abandoned_drafts(&folder));
}

pub fn refuse_clashes(options: &Options, replayed: Option<&Path>) -> Result<(), Error> {
    let written = [
        ("the --trace file", options.trace.clone()),
        ("the --record file", options.record.clone()),
        ("the progress file", progress(options)),
        ("the settings file", settings(options)),
    ];
    // A built-in level's name is no path.
    let level = options.level.as_ref().map(PathBuf::from).filter(|level| level.is_file());
    let modded =
        options.assets.iter().flat_map(|folder| parapet_assets::list(folder).unwrap_or_default());
    let read = [
        ("the level", level),
        ("the recording to replay", replayed.map(PathBuf::from)),
        ("your player key", player_key(options)),
        ("your list of games", folders::recent_games()),
        ("the log", folders::log()),
    ];
    let read = read.into_iter().chain(modded.map(|(_, path)| ("a file of the mod", Some(path))));
    let all: Vec<_> = written.iter().cloned().chain(read).collect();
    for (nth, (role, path)) in written.iter().enumerate() {
        let Some(path) = path else {
            continue;
        };
        let is_clash =
            |(_, other): &&(_, Option<PathBuf>)| other.iter().any(|it| is_same(path, it));
        let other = all[nth + 1..].iter().find(is_clash).map(|(other, _)| *other);
        if let Some(other) = other.or(is_standard_input(path).then_some("standard input")) {
            return Err(Error::Clash(path.clone(), role, other));
        }
    }
    Ok(())
}

/// By any link or spelling, whether or not it exists yet. A pipe or a device may be shared.
fn is_same(a: &Path, b: &Path) -> bool {
    let future = |path| {
        let path = behind_links(path);
        Some(fs::canonicalize(folder_of(&path)).ok()?.join(path.file_name()?))
    };
    match a.exists() {
        true => a.is_file() && b.is_file() && is_same_file(a, b).unwrap_or(false),
        false => a == b || future(a).is_some_and(|a| Some(a) == future(b)),
    }
}

fn is_standard_input(path: &Path) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|it| Handle::stdin().is_ok_and(|input| input == it))
}
