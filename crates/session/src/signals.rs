//! The signals that ask the program to stop.

use std::io;

/// Calls `stop` at each Ctrl-C, request to terminate, or closing of the terminal. Under `nohup` it
/// outlives the terminal.
pub fn on_stop_signal(stop: impl Fn() + Clone + Send + 'static) -> io::Result<()> {
    match ctrlc::try_set_handler(stop.clone()) {
        // `ctrlc` handles all three or none, and refuses when one is ignored.
        #[cfg(unix)]
        Err(ctrlc::Error::MultipleHandlers) => {
            use signal_hook::{
                consts::{SIGINT, SIGTERM},
                iterator::Signals,
            };

            let mut signals = Signals::new([SIGINT, SIGTERM])?;
            std::thread::spawn(move || signals.forever().for_each(|_| stop()));
            Ok(())
        }
        result => result.map_err(io::Error::other),
    }
}
