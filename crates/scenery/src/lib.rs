//! Turns a level's blocks into triangles, and works out the light that falls on them. It needs no
//! renderer. `docs/look.md` describes the method.

mod bake;
mod bounce;
mod chart;
mod coarsen;
mod contact;
mod cube;
mod daylight;
mod finish;
mod lamplight;
mod layout;
mod patch;
mod probe;
mod samples;
mod sequence;
mod shapes;
mod tracer;
mod tuning;

pub use bake::{BakeInput, Baked};
pub use coarsen::coarsen;
pub use cube::CubeMap;
pub use daylight::{Daylight, Daylights};
pub use finish::{Debris, Finish, Finishes};
pub use lamplight::Lamplight;
pub use layout::LightmapLayout;
pub use shapes::Triangles;
pub use tuning::BakeTuning;
