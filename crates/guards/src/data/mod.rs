//! The types of the guards' files, which explain each field.

mod animation;
mod bodies;
mod courier;
mod kind;
mod routes;
mod tuning;

pub use animation::{AnimationTuning, RagdollTuning, Reactions, StancePose};
pub use bodies::{BodiesTuning, DragTuning};
pub use kind::{GuardDefinition, GuardKind, GuardKinds, GuardSound};
pub use routes::{MoveLimits, RouteTuning};
pub use tuning::{DifficultyScale, GuardTuning, MeshTuning};
