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

use crate::{Headset, NoHeadset, Runtime};

/// Why there is no headset yet, with the runtime's name if it has answered.
pub type Finding = Result<Headset, (NoHeadset, Option<String>)>;

/// Dropping it ends the search.
pub struct Search(Mutex<Receiver<Finding>>);

/// Makes a command that succeeds if a runtime answers.
pub type ProbeCommand = Arc<dyn Fn() -> Command + Send + Sync>;

impl Search {
    pub fn start(after: Duration, every: Duration, probe: ProbeCommand) -> Self {
        let (findings, found) = mpsc::channel();
        thread::spawn(move || {
            thread::sleep(after);
            search(&findings, every, &probe);
        });
        Self(Mutex::new(found))
    }

    pub fn latest(&self) -> Option<Finding> {
        self.0.lock().ok()?.try_iter().last()
    }
}

fn search(findings: &Sender<Finding>, every: Duration, probe: &ProbeCommand) {
    // Some runtimes start and stop with their clients, so one that answers is kept.
    let mut kept: Option<Runtime> = None;
    loop {
        let runtime = kept.take().map_or_else(|| connect(probe), Ok);
        let finding = runtime.map_err(|why| (why, None)).and_then(|runtime| {
            let found = runtime.headset().map_err(|why| (why, Some(runtime.name.clone())));
            kept = matches!(found, Err((NoHeadset::Headset, _))).then_some(runtime);
            found
        });
        let is_found = finding.is_ok();
        if findings.send(finding).is_err() || is_found {
            return;
        }
        thread::sleep(every);
    }
}

/// A runtime that is not running prints a page of errors at each try, and a broken one may crash.
/// So another process tries it first.
fn connect(probe: &ProbeCommand) -> Result<Runtime, NoHeadset> {
    let status = probe().stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    match status {
        Ok(status) if !status.success() => Err(NoHeadset::Runtime),
        _ => Runtime::connect(true),
    }
}
