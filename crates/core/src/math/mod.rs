//! Poses, angles, and things that come in a left and a right.

mod pose;
mod side;

pub use pose::{Pose, horizontal, shortest_turn};
pub use side::{Side, Sided};
