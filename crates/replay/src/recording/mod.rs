//! Recordings: the input stream of a solo game and its keyframes, as JSON lines after a header.

pub mod format;
pub mod reader;
pub mod recorder;
