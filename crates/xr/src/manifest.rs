//! Names the active runtime without starting it, from the manifest that the loader would read.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use parapet_core::data::read_text;
use serde_json::Value;

/// None if no runtime is set as the active one.
pub fn active_runtime() -> Option<String> {
    let chosen = env::var_os("XR_RUNTIME_JSON").filter(|path| !path.is_empty());
    let path = chosen.map(PathBuf::from).or_else(system_manifest)?;
    // A link is usually called `active_runtime.json`, and its target says more.
    let path = if path.is_symlink() { fs::canonicalize(&path).unwrap_or(path) } else { path };
    Some(match name_in(&path) {
        Some(name) => name,
        None if path.exists() => path.display().to_string(),
        None => format!("{}, which is missing", path.display()),
    })
}

fn name_in(manifest: &Path) -> Option<String> {
    let manifest: Value = serde_json::from_str(&read_text(manifest).ok()?).ok()?;
    Some(manifest["runtime"]["name"].as_str()?.into())
}

#[cfg(windows)]
fn system_manifest() -> Option<PathBuf> {
    let machine = winreg::RegKey::predef(winreg::enums::HKEY_LOCAL_MACHINE);
    let key = machine.open_subkey(r"SOFTWARE\Khronos\OpenXR\1").ok()?;
    key.get_value::<String, _>("ActiveRuntime").ok().map(PathBuf::from)
}

#[cfg(not(windows))]
fn system_manifest() -> Option<PathBuf> {
    let own = directories::BaseDirs::new().map(|folders| folders.config_dir().to_owned());
    let shared = env::var_os("XDG_CONFIG_DIRS").unwrap_or("/etc/xdg".into());
    let folders = own.into_iter().chain(env::split_paths(&shared)).chain(["/etc".into()]);
    let names =
        [format!("active_runtime.{}.json", env::consts::ARCH), "active_runtime.json".into()];
    folders
        .flat_map(|folder| names.clone().map(|name| folder.join("openxr/1").join(name)))
        .find(|path| path.exists())
}
