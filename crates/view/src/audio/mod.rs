//! Everything that is heard. `docs/sound.md` has the rules.

mod ambience;
mod ears;
mod library;
mod loops;
mod mix;
mod one_shots;
mod output;
mod score;

use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioSource, OggLoader, WavLoader};
use kira::{AudioManager, AudioManagerSettings, track::MainTrackBuilder};
use parapet_core::{data::TuningApp, notice::Notice};

use crate::Draw;
use output::Output;

pub use output::sound_device;

pub fn data(app: &mut App) {
    app.add_tuning::<mix::Mix>();
}

#[derive(Resource, Deref, DerefMut)]
pub struct Mixer(AudioManager<Output>);

pub fn plugin(app: &mut App) {
    let sustaining = (
        ambience::rush_air,
        ambience::strain_rope,
        ambience::hum_drones,
        ambience::fall_rain,
        ambience::run_traffic,
        score::follow_alert,
    );
    // The rest is for loops, and for sounds that are on their way out.
    let main_track_builder = MainTrackBuilder::new().sound_capacity(2 * one_shots::MOST_AT_ONCE);
    let Ok(manager) = AudioManager::new(AudioManagerSettings { main_track_builder, ..default() });
    app.insert_resource(Mixer(manager))
        .init_asset::<AudioSource>()
        .init_asset_loader::<OggLoader>()
        .init_asset_loader::<WavLoader>()
        .add_plugins(data)
        .init_resource::<one_shots::Playing>()
        .init_resource::<loops::Loops>()
        .add_systems(Startup, library::load)
        .add_systems(
            PostUpdate,
            (
                tell_of_device,
                one_shots::make_room,
                library::filter,
                one_shots::play,
                sustaining,
                loops::fade,
            )
                .chain()
                .in_set(Draw),
        );
}

fn tell_of_device(
    mut mixer: ResMut<Mixer>,
    mut notices: MessageWriter<Notice>,
    mut was_silent: Local<bool>,
) {
    let is_silent = mixer.backend_mut().has_device() == Some(false);
    let words = match (std::mem::replace(&mut *was_silent, is_silent), is_silent) {
        (false, true) => "There is no sound device, so the game is silent.",
        (true, false) => "A sound device has been found.",
        _ => return,
    };
    notices.write(Notice(words.into()));
}
