//! The types of the guards' files, which explain each field.

mod animation;
mod awareness;
mod bodies;
mod courier;
mod kind;
mod routes;
mod tactics;
mod tuning;

pub use animation::{AnimationTuning, RagdollTuning, Reactions, StancePose};
pub use awareness::AwarenessTuning;
pub use bodies::{BodiesTuning, DragTuning};
pub use kind::{GuardDefinition, GuardKind, GuardKinds, GuardSound};
pub use routes::{MoveLimits, RouteTuning};
pub use tactics::TacticsTuning;
pub use tuning::{DifficultyScale, GuardTuning, HearingTuning, MeshTuning};
