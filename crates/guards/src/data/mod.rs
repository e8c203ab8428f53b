//! The types of the guards' files, which explain each field.

mod animation;
mod bodies;
mod kind;
mod tuning;

pub use animation::{AnimationTuning, RagdollTuning, Reactions, StancePose};
pub use bodies::{BodiesTuning, DragTuning};
pub use kind::{GuardDefinition, GuardKind, GuardKinds, GuardSound};
pub use tuning::{DifficultyScale, GuardTuning, HearingTuning, MeshTuning};
