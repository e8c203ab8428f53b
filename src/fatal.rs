//! Says why the game cannot go on.

use std::fmt::Display;

use parapet_storage::log;

pub fn say(cause: impl Display) {
    log::say(format_args!("parapet: {cause}"));
    #[cfg(windows)]
    crate::console::show_if_unseen(&match log::open_path() {
        Some(path) => format!("Parapet has stopped: {cause}\n\nIts log is {}", path.display()),
        None => format!("Parapet has stopped: {cause}"),
    });
}
