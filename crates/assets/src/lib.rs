//! The assets inside the binary, and a mod's folder laid over them. `docs/mods.md` has the rules.

mod load;
mod unused;
mod watch;

pub use load::{built_in, lay_over, list, load};
pub use unused::{UnusedFiles, find_unused_files};
pub use watch::watch_for_edits;
