//! The present level, and whether play is on its way in or out.

use bevy::prelude::*;
use serde::Deserialize;

use crate::math::Pose;

#[derive(Resource, Clone, Copy, Debug)]
pub struct LevelRules {
    /// Where the first player's feet begin.
    pub start: Pose,
    /// Where they come back to when everyone is down: the start, until another is reached.
    pub checkpoint: Pose,
    /// Whatever falls below this height is lost.
    pub lost_below: f32,
}

/// Present while play is about to go to another level.
#[derive(Resource, Default)]
pub struct LevelExit {
    /// 0 clear to 1 black.
    pub fade: f32,
}

/// Present while a large level is on its way from the host.
#[derive(Resource, Clone, Copy)]
pub struct LevelDownload {
    pub percent: u8,
}

/// Present with a view, which hides each level until all of it can be seen and heard. Whoever runs
/// the game should let no time pass in it while this is on.
#[derive(Resource, Default)]
pub struct Loading {
    pub is_over: bool,
    /// With nothing to wait for.
    pub quiet_frames: u8,
}

impl Loading {
    pub fn is_on(&self) -> bool {
        !self.is_over
    }

    /// For each frame in which something is not ready.
    pub fn wait(&mut self) {
        self.quiet_frames = 0;
    }
}

/// In `PostUpdate`, decides whether [`Loading`] is over. Call [`Loading::wait`] after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WatchLoading;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Weather {
    #[default]
    Noon,
    Dawn,
    Dusk,
    RainyNight,
}

impl Weather {
    pub const ALL: [Self; 4] = [Self::Noon, Self::Dawn, Self::Dusk, Self::RainyNight];
}
