//! Files on disk: where a user's belong, saving them safely, JSON lines, and the log.

mod atomic;
pub mod folders;
pub mod lines;
pub mod log;
mod output;
mod recovery;

pub use atomic::{AtomicFile, WriteError, behind_links, folder_of, remove_abandoned_drafts};
pub use output::{LONGEST_LINE, Output, OutputKind};
pub use recovery::{is_other_kind, set_aside};
