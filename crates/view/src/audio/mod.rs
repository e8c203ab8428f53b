//! Everything that is heard. `docs/sound.md` has the rules.

mod ambience;
mod ears;
mod library;
mod loops;
mod mix;
mod one_shots;
mod score;

use bevy::prelude::*;
use bevy_kira_audio::AudioPlugin;
use cpal::traits::{DeviceTrait, HostTrait};
use parapet_core::{Notice, TuningApp};

use crate::Draw;

pub fn data(app: &mut App) {
    app.add_tuning::<mix::Mix>();
}

pub fn plugin(app: &mut App) {
    let device = cpal::default_host().default_output_device();
    if device.is_none_or(|device| device.default_output_config().is_err()) {
        // With no device, kira's queue of sounds would only ever grow.
        app.world_mut()
            .write_message(Notice("There is no sound device, so the game is silent.".into()));
        return;
    }
    let sustaining = (
        ambience::rush_air,
        ambience::strain_rope,
        ambience::hum_drones,
        ambience::fall_rain,
        ambience::run_traffic,
        score::follow_alert,
    );
    app.add_plugins((AudioPlugin, data))
        .init_resource::<loops::Loops>()
        .add_systems(Startup, library::load)
        .add_systems(
            PostUpdate,
            (library::muffle, one_shots::play, sustaining, loops::fade).chain().in_set(Draw),
        );
}
