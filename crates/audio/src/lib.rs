//! All sound: effects, ambience and music, mixed by kira. It reads the game and never changes it.
//! `docs/sound.md` has the rules.

mod ambience;
mod library;
mod listener;
mod loops;
mod mix;
mod mixer;
mod music;
mod one_shots;
mod output;

use bevy::{app::AnimationSystems, prelude::*, transform::TransformSystems};
use bevy_kira_audio::prelude::{AudioSource, OggLoader, WavLoader};
use kira::{AudioManager, AudioManagerSettings, track::MainTrackBuilder};
use parapet_core::{data::TuningApp, level::WatchLoading};

use mixer::Mixer;

pub use output::sound_device;

/// Plays what the game's last frame asked for.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct PlaySounds;

/// The data alone, so that it can be checked with no sound device.
pub fn data(app: &mut App) {
    app.add_tuning::<mix::MixTuning>();
}

/// Needs an asset server that has the game's files, and a `Loading` resource.
pub fn plugin(app: &mut App) {
    let looping = (
        ambience::play_wind,
        ambience::play_rope,
        ambience::play_drones,
        ambience::play_rain,
        ambience::play_traffic,
        music::follow_alert,
    );
    // The rest is for loops, and for sounds that are on their way out.
    let main_track_builder = MainTrackBuilder::new().sound_capacity(2 * one_shots::MOST_AT_ONCE);
    let Ok(manager) = AudioManager::new(AudioManagerSettings { main_track_builder, ..default() });
    app.insert_resource(Mixer(manager))
        .init_asset::<AudioSource>()
        .init_asset_loader::<OggLoader>()
        .init_asset_loader::<WavLoader>()
        .add_plugins(data)
        .configure_sets(
            PostUpdate,
            PlaySounds
                .after(WatchLoading)
                .before(AnimationSystems)
                .before(TransformSystems::Propagate),
        )
        .init_resource::<one_shots::OneShots>()
        .init_resource::<loops::Loops>()
        .add_systems(Startup, library::load)
        .add_systems(
            PostUpdate,
            (
                mixer::report_device,
                one_shots::stop_oldest,
                library::filter,
                one_shots::play,
                looping,
                loops::fade,
            )
                .chain()
                .in_set(PlaySounds),
        );
}
