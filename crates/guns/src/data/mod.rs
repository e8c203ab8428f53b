//! What the assets say about guns, things and hands.

mod arsenal;
mod spec;
mod spline;
mod thing;
mod thing_tuning;
mod tuning;

pub use arsenal::{Arsenal, GunDefinition};
pub use spec::{FireMode, GunSpec, Optic, RecoilSpec};
pub use thing::{Effect, Material, Recovery, Thing, Things};
pub use thing_tuning::ThingTuning;
pub use tuning::{ArmsTuning, HandsTuning, Mount, NudgeTuning, Threshold};
