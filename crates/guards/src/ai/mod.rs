//! A guard's AI, which only the authority runs. It thinks on the fixed tick, and knows only what
//! its senses and its radio have put on its blackboard.

mod agent;
pub mod behaviour;
mod components;
mod context;
mod cover;
pub mod crowd;
pub mod fight;
mod flight;
pub mod gaze;
pub mod hearing;
pub mod lifecycle;
pub mod movement;
pub mod navigation;
mod planning;
pub mod radio;
pub mod restraint;
pub mod sight;
pub mod touch;
pub mod weapon;
pub mod wounds;

pub use components::{state::SimState, steering::NavPath};
