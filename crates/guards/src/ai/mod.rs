//! A guard's AI, which only the authority runs. It thinks on the fixed tick, and knows only what
//! its senses and its radio have put on its blackboard.

mod agent;
pub mod alarm;
pub mod behaviour;
pub mod chores;
mod components;
mod context;
mod cover;
pub mod crowd;
pub mod doors;
pub mod evidence;
pub mod fight;
mod firing_places;
pub mod flight;
pub mod gaze;
pub mod hearing;
pub mod lifecycle;
pub mod memory;
pub mod movement;
pub mod navigation;
pub mod pairs;
mod planning;
mod propagation;
pub mod radio;
mod reactions;
pub mod restraint;
pub mod sight;
pub mod sleep;
pub mod touch;
pub mod weapon;
pub mod wounds;

pub use components::{state::SimState, steering::NavPath};
pub use context::Ticks;
