//! Recordings: the input stream of a solo game and its stills, as JSON lines after a header.

mod format;
mod recorder;
mod tape;

pub use format::LONGEST_LINE;
pub use recorder::{Recorder, record, recorder, save_clip};
pub use tape::{Tape, open};
