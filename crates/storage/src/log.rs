//! What the game has to say goes to standard error, and in play also to a file, since a program
//! that was double-clicked has no console.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    sync::{Mutex, OnceLock, PoisonError},
};

use bevy::log::{
    LogPlugin,
    tracing_subscriber::fmt::{
        self,
        format::Writer,
        time::{FormatTime, SystemTime},
    },
};

use crate::folders;

/// `RUST_LOG` replaces it.
const FILTER: &str = "warn,parapet_net=info,wgpu=error,bevy_gizmos_render=error,lightyear=off";
/// Bytes. One run writes no more, and a file that has grown past it makes way for a new one.
const LARGEST: u64 = 1 << 20;

/// The file, and the bytes that this run has written to it.
static LOG: OnceLock<Mutex<(File, u64)>> = OnceLock::new();

/// It appends, so that two running copies keep each other's lines.
pub fn open_file() {
    let Some(path) = folders::log() else {
        return;
    };
    let open = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        if path.metadata().is_ok_and(|file| file.len() > LARGEST) {
            fs::rename(&path, path.with_extension("old.log"))?;
        }
        File::options().create(true).append(true).open(&path)
    };
    match open() {
        Ok(file) => _ = LOG.set(Mutex::new((file, 0))),
        Err(why) => eprintln!("There will be no log: cannot write {}: {why}.", path.display()),
    }
    note(format_args!("Parapet {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS));
}

/// The file that this run is writing, if it is.
pub fn open_path() -> Option<PathBuf> {
    LOG.get().and(folders::log())
}

pub fn say(text: impl Display) {
    eprintln!("{text}");
    note(text);
}

/// To the file alone.
fn note(text: impl Display) {
    let mut time = String::new();
    SystemTime.format_time(&mut Writer::new(&mut time)).ok();
    LogFile.write_all(format!("{time} {text}\n").as_bytes()).ok();
}

/// Sends the engine's own messages the same two ways.
pub fn plugin() -> LogPlugin {
    LogPlugin {
        filter: FILTER.into(),
        custom_layer: |_| Some(Box::new(fmt::layer().with_ansi(false).with_writer(|| LogFile))),
        ..Default::default()
    }
}

struct LogFile;

impl Write for LogFile {
    /// A full disk must not stop the game, so it never fails.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(log) = LOG.get() {
            let (file, written) = &mut *log.lock().unwrap_or_else(PoisonError::into_inner);
            if *written < LARGEST {
                *written += bytes.len() as u64;
                file.write_all(bytes).ok();
                if *written >= LARGEST {
                    writeln!(file, "The log is full. The rest of this run is left out.").ok();
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
