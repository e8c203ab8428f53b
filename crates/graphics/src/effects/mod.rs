//! What is brief or airy: shots and what they strike, rain, wind, and the glow round lights.

mod beams;
mod decals;
mod flashes;
mod glows;
mod impacts;
mod particles;
mod rain;
mod random;
mod shards;
mod shots;
mod strokes;
mod trails;
mod tuning;
mod wind;

use bevy::prelude::*;
use parapet_core::data::TuningApp;

use crate::{culling::AimViewCone, schedule::Draw};

pub use decals::Decal;
pub use flashes::Flash;

pub fn data(app: &mut App) {
    app.add_tuning::<tuning::EffectTuning>();
}

pub fn plugin(app: &mut App) {
    let in_order = (
        (
            shots::show_shots,
            impacts::show_impacts,
            shards::shatter_panes,
            shards::shatter_things,
            trails::show_moves,
            decals::remove_old,
        ),
        (
            flashes::draw_flashes,
            particles::update_particles,
            shards::drop_shards,
            rain::draw_rain,
            wind::draw_wind,
            glows::draw_glows,
            beams::draw_beams.after(AimViewCone),
        ),
        strokes::draw.after(AimViewCone),
    );
    app.add_plugins((data, strokes::plugin))
        .init_resource::<flashes::FlashLimiter>()
        .init_resource::<particles::Particles>()
        .init_resource::<decals::Decals>()
        .init_resource::<shards::ShardMesh>()
        .add_systems(PostUpdate, in_order.chain().in_set(Draw));
}
