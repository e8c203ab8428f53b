//! Nothing that a player has made is lost: files, settings, results, mods and recordings.

mod copies;
mod editions;
mod errors;
mod mods;
mod outputs;
mod recordings;
mod slips;

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    coop::party::*,
    missions::{REACH, mission_text},
    process::*,
    staging::*,
};

/// A folder with these files in it.
pub fn folder_with<const N: usize>(files: [(&str, &str); N]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        put(&folder, name, contents);
    }
    folder
}

fn put(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// It is won by walking 6 m forward.
fn short_contract() -> String {
    level_text(&mission_text(&[REACH], ""))
}

fn walk_to_win(player: &mut Guest) {
    player.send(json!({"move": [0, 1], "held": ["sprint"]}));
    until(std::slice::from_mut(player), "it is won", |all| all[0]["mission"]["state"] == "won");
    player.send(json!({"move": [0, 0], "held": [], "frames": 2}));
}

fn stderr_of(arguments: &[&str]) -> (bool, String) {
    let output = run(arguments);
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}
