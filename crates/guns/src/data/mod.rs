//! What the assets say about guns and hands.

mod arsenal;
mod core;
mod spec;
mod spline;
mod tuning;

pub use self::core::{CoreDefinition, Recovery};
pub use arsenal::{Arsenal, GunDefinition};
pub use spec::{FireMode, GunSpec, Optic, RecoilSpec};
pub use tuning::{ArmsTuning, HandsTuning, Mount, NudgeTuning, Threshold};
