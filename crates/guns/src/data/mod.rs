//! What the assets say about guns and hands.

mod arsenal;
mod core;
mod spec;
mod spline;
mod tuning;

pub use self::core::{CoreDesign, Recovery};
pub use arsenal::{Arsenal, Design};
pub use spec::{FireMode, GunSpec, Optic, RecoilSpec};
pub use tuning::{ArmsTuning, HandsTuning, Mount, NudgeTuning, Threshold};
