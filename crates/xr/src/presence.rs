//! What the runtime says of a session: whether it runs, whether it is worn, and what has changed.

use bevy::prelude::*;
use openxr as xr;

use crate::refresh::Refresh;

#[derive(Resource, Default)]
pub struct Presence {
    /// Between `xrBeginSession` and `xrEndSession`.
    pub is_running: bool,
    pub is_focused: bool,
    pub is_off_head: bool,
    pub has_shown_frame: bool,
    pub has_been_worn: bool,
    pub recentre_from: Option<xr::Time>,
    pub is_mask_known: bool,
    pub refresh: Refresh,
}

impl Presence {
    pub fn is_here(&self) -> bool {
        self.is_focused && !self.is_off_head
    }

    /// Whether the frame shown at `time` is one in which to recentre. The first that is worn is.
    pub fn take_recentre(&mut self, time: xr::Time) -> bool {
        let is_first = self.is_here() && !std::mem::replace(&mut self.has_been_worn, true);
        self.recentre_from.take_if(|from| from.as_nanos() <= time.as_nanos()).is_some() || is_first
    }
}
