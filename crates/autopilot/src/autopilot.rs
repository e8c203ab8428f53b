//! Runs a route a frame at a time, with no runtime and no thread.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
};

use bevy::{platform::cell::SyncCell, prelude::*};
use parapet_core::input::Controls;
use parapet_snapshot::Snapshot;

use crate::{link::SharedState, pilot::Pilot, stuck::Outcome, tuning::AutopilotTuning};

/// It is sparse, so that a courier is in the same table with it as in a replay without it.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Autopilot {
    route: SyncCell<Pin<Box<dyn Future<Output = Outcome> + Send>>>,
    link: SharedState,
    /// Kept because a finished future must not be polled again.
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub enum Next {
    Controls(Controls),
    Finished(Outcome),
}

impl Autopilot {
    /// The route starts after one frame of default controls, which gives it its first snapshot.
    pub fn new<Route>(
        tuning: AutopilotTuning,
        route: impl FnOnce(Pilot) -> Route + Send + 'static,
    ) -> Self
    where
        Route: Future<Output = Outcome> + Send + 'static,
    {
        let link = SharedState::default();
        let pilots_link = link.clone();
        let route = async move { route(Pilot::start(pilots_link, tuning).await).await };
        Self { route: SyncCell::new(Box::pin(route)), link, outcome: None }
    }

    /// Once the route has ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Call it once before each frame, with that frame's length. `snapshot` is called only if the
    /// pilot wants to look, and should hold the events since it was last called.
    pub fn next_controls(
        &mut self,
        frame_seconds: f64,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> Next {
        if self.outcome.is_none() {
            self.link.begin_frame(frame_seconds, snapshot);
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(outcome) = self.route.get().as_mut().poll(&mut context) {
                self.outcome = Some(outcome);
            }
        }
        self.outcome.clone().map_or_else(|| Next::Controls(self.link.controls()), Next::Finished)
    }
}
