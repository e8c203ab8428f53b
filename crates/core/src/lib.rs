//! What the game's crates share, by subject. They know each other only through these.

pub mod authority;
pub mod avatar;
pub mod courier;
pub mod cue;
pub mod curve;
pub mod damage;
pub mod data;
mod dispatch;
pub mod evidence;
pub mod feedback;
pub mod frame;
pub mod grip;
pub mod guard;
pub mod id;
pub mod input;
pub mod item;
pub mod level;
pub mod light;
pub mod math;
pub mod mechanism;
pub mod mission;
pub mod notice;
pub mod physics;
pub mod random;
pub mod schedule;
pub mod security;
pub mod settings;
pub mod time;
pub mod timing;
pub mod units;

use bevy::prelude::*;

// What `parapet::Game` takes, and what its snapshots are made of.
pub use crate::{
    avatar::{FingerPose, Mass, Mode, Rope, Socket},
    damage::Reaction,
    data::Files,
    frame::Frame,
    guard::{Activity, Alert},
    id::{Id, PlayerId},
    input::{Action, Controls, Device, GameCommand, HandControls},
    item::Reserve,
    math::{Pose, Side, Sided},
    mission::Score,
    settings::{Difficulty, Settings},
};

/// Needed by every role.
pub fn shared(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        level::plugin,
        input::plugin,
        courier::plugin,
        dispatch::plugin,
        physics::plugin,
        authority::plugin,
        damage::plugin,
        feedback::plugin,
        security::plugin,
        evidence::plugin,
    ))
    .init_resource::<time::Clock>()
    .init_resource::<random::GameRng>()
    .init_resource::<timing::Hardware>()
    .init_resource::<Frame>()
    .init_resource::<Difficulty>()
    .init_resource::<item::ThingRecords>()
    .add_message::<notice::Notice>()
    .add_message::<timing::FrameTiming>()
    .add_message::<guard::Noise>()
    .add_message::<mission::Won>()
    .add_message::<item::Loot>();
}
