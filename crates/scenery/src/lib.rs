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
mod layout;
mod patch;
mod probe;
mod samples;
mod shapes;
mod tracer;
mod tuning;

pub use bake::{BakeInput, Baked};
pub use coarsen::coarsen;
pub use cube::CubeMap;
pub use daylight::{Daylight, Daylights};
pub use finish::{Debris, Finish, Finishes};
pub use layout::LightmapLayout;
pub use shapes::Triangles;
pub use tuning::BakeTuning;

use bevy::prelude::*;

/// As an `Rgba16Float` texture holds it.
fn texel_bytes(texel: Vec4) -> impl Iterator<Item = u8> {
    texel.to_array().into_iter().flat_map(|value| half::f16::from_f32(value).to_le_bytes())
}

/// From 0 to 1, and spread evenly over any run of numbers.
fn golden(nth: usize) -> f32 {
    (nth as f64 * 0.618_033_988_749_895).fract() as f32
}

/// The `nth` of `count` points that cover a disc of radius 1 evenly.
fn on_disc(nth: usize, count: usize) -> Vec2 {
    Vec2::from_angle(std::f32::consts::TAU * golden(nth))
        * ((nth as f32 + 0.5) / count as f32).sqrt()
}
