//! The types of the guards' files, which explain each field.

mod acting;
mod kind;
mod tuning;

pub use acting::{ActingTuning, RagdollTuning, Reactions, Stance};
pub use kind::{Call, Design, Kind, Kinds};
pub use tuning::{Challenge, GuardTuning, MeshTuning};
