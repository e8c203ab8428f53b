//! What every machine works out for itself from a guard's state: its pose and its fall.

pub mod animate;
mod animator;
pub mod gear;
pub mod parts;
pub mod ragdoll;

pub use animator::GuardAnimator;
pub use ragdoll::Ragdoll;
