//! Finds the mechanisms in a level that nothing could ever work.

use bevy::prelude::*;

use crate::{kind::WorkedBy, rig::Mechanisms};

/// Each one's place in the level's file, and the cause.
pub fn find_idle(mechanisms: Mechanisms) -> Vec<(Vec3, &'static str)> {
    let idle = mechanisms.iter().filter_map(|(_, placement, rig, _)| {
        let cause = match rig.kind.worked_by {
            WorkedBy::Key if placement.key.is_none() => "a mechanism needs a `key`",
            WorkedBy::Nothing if placement.follows.is_empty() => {
                "a mechanism has no handle, and `follows` nothing"
            }
            _ => return None,
        };
        Some((placement.spot.at.0, cause))
    });
    idle.collect()
}
