//! The assets inside the binary, and a mod's folder laid over them. `docs/mods.md` has the rules.

mod load;
mod strays;
mod watch;

pub use load::{built_in, lay_over, list, load};
pub use strays::{Strays, find_strays};
pub use watch::watch_for_edits;
