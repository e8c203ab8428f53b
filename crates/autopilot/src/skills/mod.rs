//! What a pilot can do. A point to go to or land on is where the feet go.

mod cover;
mod fighting;
mod gliding;
mod grappling;
mod hands;
mod jumping;
mod menu;
mod running;
mod shooting;
mod stalking;
mod tools;
mod waiting;
mod walls;
mod watching;

pub use jumping::Landing;
pub use running::{Arrival, Pace};
