//! kira's mixer, and a notice when the sound device goes or comes back.

use bevy::prelude::*;
use kira::AudioManager;
use parapet_core::notice::Notice;

use crate::output::DeviceBackend;

#[derive(Resource, Deref, DerefMut)]
pub struct Mixer(pub AudioManager<DeviceBackend>);

pub fn report_device(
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
