//! Plays the game by writing `Controls`, steering by snapshots. `docs/autopilot.md` is the manual.

mod attempt;
mod autopilot;
pub mod geometry;
mod history;
mod input;
mod link;
mod pilot;
mod plugin;
mod routines;
mod senses;
mod skills;
mod stuck;
mod targets;
mod tuning;

pub use attempt::Attempt;
pub use autopilot::{Autopilot, Next};
pub use history::PlayLog;
pub use pilot::Pilot;
pub use plugin::plugin;
pub use routines::Routine;
pub use skills::{Arrival, Landing, Pace};
pub use stuck::{Outcome, Stuck};
pub use tuning::AutopilotTuning;
