//! The settings as a player meets them: in a file, and in the menu. Both go by name, from one table.

mod fields;
mod file;
mod reading;
mod table;

use parapet_core::Settings;
use serde_json::{Value, json};

pub use file::SettingsFile;
pub use table::{GROUPS, Row, Values};

/// With some of them replaced.
pub fn changed(
    settings: &Settings,
    changes: impl IntoIterator<Item = (impl AsRef<str>, Value)>,
) -> Result<Settings, String> {
    let mut merged = json!(settings);
    for (name, value) in changes {
        merged[name.as_ref()] = value;
    }
    serde_path_to_error::deserialize(merged).map_err(|error| format!("settings.{error}"))
}
