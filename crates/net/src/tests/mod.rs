//! What decoding refuses, and samples for the crate's other tests.

mod invites;
mod messages;
mod poses;
mod verdicts;

use std::ops::Range;

use bevy::prelude::*;
use parapet_core::{avatar::Avatar, id::Id, math::Pose};
use serde::Serialize;

use crate::report::{ItemAnchor, ItemReport, Report};

pub fn encoded(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).unwrap()
}

pub fn item_id(number: u64) -> Id {
    Id((number + 1) << 16)
}

/// Of a player at the origin, whose items are a metre above it.
pub fn report_of(seconds: f64, items: Range<u64>) -> Report {
    let (avatar, pose) = (Avatar::default(), Pose::at(Vec3::Y));
    let item = |nth| ItemReport::new(item_id(nth), ItemAnchor::World, pose, default(), &avatar);
    Report::new(seconds, &avatar, items.map(item).collect())
}
