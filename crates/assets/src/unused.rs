//! Finds the files in a mod that the game passes over, or reads as something that was not meant.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use parapet_core::data::{DataError, Files, syntax::tokens};

use crate::load::list;

/// Where any RON file is a new one of its kind.
const OPEN_FOLDERS: [&str; 6] = ["guards", "guns", "kit", "levels", "mechanisms", "things"];
/// Endings with which people put a file out of use.
const SHELVED: [&str; 7] = [".backup", ".bak", ".disabled", ".off", ".old", ".orig", "~"];
/// A mod that was unpacked into a folder of its own has its files this deep.
const DEEPEST: usize = 3;
const MOST_FILES: usize = 10_000;
/// Letters added, dropped, changed or swapped, for each this many in a name.
const LETTERS_TO_A_SLIP: usize = 6;

#[derive(Default)]
pub struct UnusedFiles {
    /// The mod does not do what its author meant.
    pub misnamed: Vec<DataError>,
    /// A sentence for each file that does nothing.
    pub harmless: Vec<String>,
}

/// `level` is a file that the game has been given by its path.
pub fn find_unused_files(root: &Path, files: &Files, level: Option<&Path>) -> UnusedFiles {
    let texts = files.iter().filter(|(path, _)| path.ends_with(".ron"));
    let texts: Vec<_> = texts.filter_map(|(path, _)| files.text(path).ok()).collect();
    let named: BTreeSet<_> =
        texts.iter().flat_map(|it| tokens(it)).filter_map(|it| it.string()).collect();
    let usual = files.built_in();
    let known: Vec<_> = usual
        .iter()
        .map(|it| it.0)
        .chain(named.iter().map(|it| &**it))
        .filter(|it| it.contains('/'))
        .collect();
    let loaded = list(root).unwrap_or_default();
    let mut found = Vec::new();
    walk(root, DEEPEST, &mut found);
    found.sort();
    let mut unused = UnusedFiles::default();
    for path in found {
        let is_this = |other: &Path| fs::canonicalize(other).ok() == fs::canonicalize(&path).ok();
        // Where case does not count, a folder may be read under another spelling.
        let mut namesakes = loaded.iter().filter(|(_, it)| it.file_name() == path.file_name());
        let name = namesakes.find(|(_, it)| is_this(it)).map(|(name, _)| name.as_str());
        if name.is_some_and(|name| known.contains(&name)) || level.is_some_and(is_this) {
            continue;
        }
        let parts = path.strip_prefix(root).unwrap_or(&path).iter().map(|it| it.to_string_lossy());
        let written = parts.collect::<Vec<_>>().join("/");
        let is_new = name.is_some_and(is_addition);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if is_new && !written.starts_with("levels/") && named.contains(&*stem) {
            continue;
        }
        let meant = match is_new {
            true => known
                .iter()
                .find(|it| tidied(&written).eq_ignore_ascii_case(it))
                .map(|it| it.to_string()),
            false => likely_name(&written, &known),
        };
        let is_backup = SHELVED.iter().any(|ending| written.to_lowercase().ends_with(ending));
        match meant.filter(|meant| !is_backup && !files.is_modded(meant) && *meant != written) {
            Some(meant) => {
                let fate = if is_new { "is read as a new one" } else { "is ignored" };
                let cause = format!("this file {fate}. Is it meant to be {meant}?");
                unused.misnamed.push(DataError::new(path.display(), cause));
            }
            None if is_new && written.starts_with("levels/") => {}
            None if is_new => unused.harmless.push(format!(
                "{} is read as a new one, which no level uses. To change a built-in one, give it that name.",
                path.display()
            )),
            None => unused.harmless.push(format!("{} is ignored, since the game reads no such file.", path.display())),
        }
    }
    unused
}

fn walk(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with('.') || found.len() >= MOST_FILES {
            continue;
        }
        match entry.path().is_dir() && depth > 1 {
            true => walk(&entry.path(), depth - 1, found),
            false => found.push(entry.path()),
        }
    }
}

fn is_addition(name: &str) -> bool {
    name.split_once('/').is_some_and(|(folder, file)| {
        OPEN_FOLDERS.contains(&folder) && file.ends_with(".ron") && !file.contains('/')
    })
}

/// With no stray spaces, and one extension in small letters. An editor may have added another.
fn tidied(name: &str) -> String {
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    let mut parts = file.split('.').map(str::trim);
    let stem = parts.next().unwrap_or_default();
    let extension = parts.next().map(str::to_lowercase).filter(|it| it != "txt");
    format!("{}/{stem}.{}", folder.trim().to_lowercase(), extension.as_deref().unwrap_or("ron"))
}

/// Of a file that is not read at all.
fn likely_name(written: &str, known: &[&str]) -> Option<String> {
    let tidy = tidied(written);
    let small = tidy.to_lowercase();
    let file_of = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let slips = |it: &str| strsim::damerau_levenshtein(&small, &it.to_lowercase());
    let is_near = |it: &&str| {
        let has_same_type = Path::new(it).extension() == Path::new(&small).extension();
        file_of(it) == file_of(&small)
            || has_same_type && slips(it) <= file_of(it).len() / LETTERS_TO_A_SLIP
    };
    let nearest = known.iter().copied().filter(is_near).min_by_key(|it| slips(it));
    let is_ron = written.to_lowercase().contains(".ron");
    match nearest {
        _ if is_ron && is_addition(&tidy) && nearest.is_none_or(|it| slips(it) > 0) => Some(tidy),
        nearest => nearest.map(String::from),
    }
}
