//! The components that hands, mechanisms and loose items all work on.

pub mod actor;
pub mod counter;
pub mod ease;
pub mod gun;
pub mod hands;
pub mod item;
pub mod kick;
pub mod resting;
pub mod spawn;
pub mod swing;
pub mod well;
