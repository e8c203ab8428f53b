//! The authority's side: who is working each mechanism, its wiring, and guards at doors.

pub mod claims;
pub mod guards;
pub mod traces;
pub mod wiring;

use bevy::prelude::*;
use parapet_core::id::PlayerId;

#[derive(Component, Default)]
pub struct Ruling {
    /// With the time of their last claim, and its position.
    worker: Option<(PlayerId, f64, f32)>,
    /// A button has been pressed home since the wiring last ran.
    is_pressed: bool,
    /// What its signals came to when its motor last ran.
    followed: f32,
    /// When a guard who opened it was last near.
    guard_near_at: Option<f64>,
    /// Where it was in the last frame.
    position: f32,
}
