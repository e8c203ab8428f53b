//! Everything that is heard. `docs/sound.md` has the rules.

mod ambience;
mod ears;
mod library;
mod loops;
mod mix;
mod one_shots;
mod score;

use bevy::prelude::*;
use bevy_kira_audio::{AudioInstance, AudioPlugin, AudioSettings, AudioSystemSet, PlaybackState};
use cpal::traits::{DeviceTrait, HostTrait};
use parapet_core::{Notice, TuningApp};

use crate::Draw;

pub fn data(app: &mut App) {
    app.add_tuning::<mix::Mix>();
}

/// What it plays, if there is one.
pub fn sound_device() -> Option<String> {
    let config = cpal::default_host().default_output_device()?.default_output_config().ok()?;
    Some(format!("{} channels at {} Hz", config.channels(), config.sample_rate()))
}

pub fn plugin(app: &mut App) {
    if sound_device().is_none() {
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
    // The rest is for loops, and for sounds that are on their way out.
    app.insert_resource(AudioSettings { sound_capacity: 2 * one_shots::MOST_AT_ONCE })
        .add_plugins((AudioPlugin, data))
        .init_resource::<one_shots::Playing>()
        .init_resource::<loops::Loops>()
        .add_systems(Startup, library::load)
        .add_systems(
            PostUpdate,
            (
                forget_finished,
                one_shots::make_room,
                library::filter,
                one_shots::play,
                sustaining,
                loops::fade,
            )
                .chain()
                .in_set(Draw)
                .before(AudioSystemSet::PlayTypedChannels),
        );
}

/// bevy_kira_audio keeps every sound that it has played, which is some kilobytes each.
fn forget_finished(mut instances: ResMut<Assets<AudioInstance>>) {
    let finished = instances.iter().filter(|(_, it)| it.state() == PlaybackState::Stopped);
    for id in finished.map(|(id, _)| id).collect::<Vec<_>>() {
        instances.remove(id);
    }
}
