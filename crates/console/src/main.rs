//! The Windows archive's `parapet.com`. A shell does not wait for `parapet.exe`, which opens no
//! console, but it prefers this program, which runs that one and waits.

use std::{env, io, process};

fn main() -> io::Result<()> {
    // Ctrl-C reaches the game too, which ends in its own time.
    ctrlc::set_handler(|| {}).map_err(io::Error::other)?;
    let game = env::current_exe()?.with_file_name("parapet.exe");
    let status = process::Command::new(game).args(env::args_os().skip(1)).status()?;
    process::exit(status.code().unwrap_or(1))
}
