//! Whether the game has a headset, and why not.

use std::{process::Command, sync::Arc, time::Instant};

use bevy::prelude::*;

use crate::{
    manifest::active_runtime,
    runtime::{Headset, NoHeadset},
    search::{HeadsetSearch, ProbeCommand},
};

#[derive(Resource)]
pub struct HeadsetLink {
    pub(crate) state: LinkState,
    pub(crate) is_in_use: bool,
    pub(crate) has_been_worn: bool,
    /// Why not, and the name of the runtime.
    pub(crate) absence: Option<(NoHeadset, Option<String>)>,
    /// Sessions in a row that have soon failed.
    pub(crate) failures: u32,
    pub(crate) probe: ProbeCommand,
}

pub(crate) enum LinkState {
    Idle,
    Searching(HeadsetSearch),
    Found(Headset),
    Open { runtime: String, since: Instant },
}

impl HeadsetLink {
    /// `found` is None if nothing has been looked for. `probe` makes a command that succeeds if
    /// [`Runtime::connect`](crate::Runtime::connect) finds a runtime.
    pub fn new(
        found: Option<Result<Headset, NoHeadset>>,
        probe: impl Fn() -> Command + Send + Sync + 'static,
    ) -> Self {
        let (state, absence) = match found {
            Some(Ok(headset)) => (LinkState::Found(headset), None),
            Some(Err(why)) => (LinkState::Idle, Some((why, active_runtime()))),
            None => (LinkState::Idle, None),
        };
        let is_in_use = matches!(state, LinkState::Found(_));
        Self {
            state,
            is_in_use,
            has_been_worn: false,
            absence,
            failures: 0,
            probe: Arc::new(probe),
        }
    }

    /// Whether the controls come from the headset.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// Whether a headset that comes later will be taken up.
    pub fn is_looking(&self) -> bool {
        !matches!(self.absence, Some((NoHeadset::Loader | NoHeadset::Closed, _)))
    }

    pub fn has_been_worn(&self) -> bool {
        self.has_been_worn
    }

    /// Why it is not being played in, as a clause and a sentence. None if no headset is wanted.
    pub fn absence(&self) -> Option<String> {
        let (why, runtime) = self.absence.as_ref()?;
        Some(match (why, runtime) {
            (NoHeadset::Loader, _) => format!("{why}."),
            (_, Some(runtime)) => format!("{why}. The active runtime is {runtime}."),
            (_, None) => format!("{why}. No runtime is set as the active one."),
        })
    }

    pub(crate) fn fail(&mut self, why: NoHeadset, runtime: String) {
        (self.state, self.is_in_use) = (LinkState::Idle, false);
        self.absence = Some((why, Some(runtime)));
        self.failures += 1;
    }
}
