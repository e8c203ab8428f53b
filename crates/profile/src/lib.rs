//! What the game keeps for a user: their settings, their progress, and their name and recent games.

mod coop;
mod key;
mod progress;
mod saving;
mod settings;

pub use coop::CoopFile;
pub use progress::{Bests, Edition, ProgressFile};
pub use saving::{Profile, ProfileSystems, plugin};
pub use settings::{GROUPS, Row, SettingsFile, Values};
