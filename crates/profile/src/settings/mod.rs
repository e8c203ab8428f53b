//! The settings as a player meets them: in a file, and in the menu. Both go by name, from one table.

mod fields;
mod file;
mod reading;
mod table;

pub use file::SettingsFile;
pub use table::{GROUPS, Row, Values};
