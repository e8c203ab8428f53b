//! What is brief or airy: shots and what they strike, rain, wind, and the glow round lights.

mod flashes;
mod glows;
mod impacts;
mod particles;
mod rain;
mod scars;
mod shots;
mod strokes;
mod trails;
mod tuning;
mod wind;

use bevy::prelude::*;
use parapet_core::data::TuningApp;

use crate::Draw;

pub use flashes::Flash;
pub use scars::Scar;

pub fn data(app: &mut App) {
    app.add_tuning::<tuning::EffectTuning>();
}

pub fn plugin(app: &mut App) {
    let in_order = (
        (shots::show_shots, impacts::show_impacts, trails::show_moves, scars::heal),
        (flashes::burn, particles::fly, rain::fall, wind::blow, glows::glow),
        strokes::draw,
    );
    app.add_plugins((data, strokes::plugin))
        .init_resource::<flashes::Ration>()
        .init_resource::<particles::Particles>()
        .init_resource::<scars::Scars>()
        .add_systems(PostUpdate, in_order.chain().in_set(Draw));
}

/// Anywhere in a ball of radius 1.
fn scatter() -> Vec3 {
    let way = Vec3::from_array(std::array::from_fn(|_| rand::random_range(-1.0..1.0)));
    way.normalize_or_zero() * rand::random::<f32>().cbrt()
}
