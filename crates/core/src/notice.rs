//! Messages for the person at this machine.

use bevy::prelude::*;

/// A line for the player to read.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub String);

impl Notice {
    /// Letters in a line, as it is shown.
    pub const WIDTH: usize = 44;
}

/// With a capital and a full stop.
pub fn as_sentence(cause: impl ToString) -> String {
    let cause = cause.to_string();
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
