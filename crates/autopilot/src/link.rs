//! What passes between an `Autopilot` and the `Pilot` inside its future.

use std::{
    future::poll_fn,
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::Poll,
};

use parapet_core::input::Controls;
use parapet_snapshot::Snapshot;

#[derive(Clone, Default)]
pub struct SharedState(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    /// Of the frame that is about to run.
    frame_seconds: f64,
    controls: Controls,
    wants_snapshot: bool,
    snapshot: Option<Snapshot>,
}

impl SharedState {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_frame(&self, seconds: f64, snapshot: impl FnOnce() -> Snapshot) {
        let mut shared = self.lock();
        shared.frame_seconds = seconds;
        shared.snapshot = mem::take(&mut shared.wants_snapshot).then(snapshot);
    }

    pub fn frame_seconds(&self) -> f64 {
        self.lock().frame_seconds
    }

    pub fn controls(&self) -> Controls {
        self.lock().controls.clone()
    }

    /// From the next frame on.
    pub fn set_controls(&self, controls: Controls) {
        self.lock().controls = controls;
    }

    /// Yields until the game has run one frame.
    pub async fn frame(&self) {
        let mut has_run = false;
        poll_fn(|_| if mem::replace(&mut has_run, true) { Poll::Ready(()) } else { Poll::Pending })
            .await;
    }

    /// The same, and gives the state after that frame.
    pub async fn frame_and_snapshot(&self) -> Snapshot {
        self.lock().wants_snapshot = true;
        poll_fn(|_| self.lock().snapshot.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}
