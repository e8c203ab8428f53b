//! Waits for a headset on a thread, since a runtime may take seconds to answer.

use std::{
    process::{Command, Stdio},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use crate::{
    manifest::active_runtime,
    runtime::{Headset, NoHeadset, Runtime},
};

/// Why there is no headset yet, and the active runtime's name.
pub type SearchResult = Result<Headset, (NoHeadset, Option<String>)>;

/// Dropping it ends the search.
pub struct HeadsetSearch(Mutex<Receiver<SearchResult>>);

/// Makes a command that succeeds if a runtime answers.
pub type ProbeCommand = Arc<dyn Fn() -> Command + Send + Sync>;

impl HeadsetSearch {
    pub fn start(after: Duration, every: Duration, probe: ProbeCommand) -> Self {
        let (results, found) = mpsc::channel();
        thread::spawn(move || {
            thread::sleep(after);
            search(&results, every, &probe);
        });
        Self(Mutex::new(found))
    }

    pub fn latest(&self) -> Option<SearchResult> {
        self.0.lock().ok()?.try_iter().last()
    }
}

fn search(results: &Sender<SearchResult>, every: Duration, probe: &ProbeCommand) {
    // Some runtimes start and stop with their clients, so one that answers is kept.
    let mut kept: Option<Runtime> = None;
    loop {
        let result = kept.take().map_or_else(|| connect(probe), Ok).and_then(|runtime| {
            let found = runtime.headset();
            kept = matches!(found, Err(NoHeadset::Headset)).then_some(runtime);
            found
        });
        let result = result.map_err(|why| (why, active_runtime()));
        let is_found = result.is_ok();
        if results.send(result).is_err() || is_found {
            return;
        }
        thread::sleep(every);
    }
}

/// A runtime that is not running prints a page of errors at each try, and a broken one may crash.
/// So another process tries it first.
fn connect(probe: &ProbeCommand) -> Result<Runtime, NoHeadset> {
    // There the registry has the last word, and starting a process is slow.
    if cfg!(windows) && active_runtime().is_none() {
        return Err(NoHeadset::Runtime);
    }
    let status = probe().stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    match status {
        Ok(status) if !status.success() => Err(NoHeadset::Runtime),
        _ => Runtime::connect(true),
    }
}
