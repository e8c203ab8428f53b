//! Recordings, and keyframes of where everything was, twenty times a second. Controls replay only
//! under the rules that they were played by, and only forward. Keyframes can be shown in any order
//! by any later release.

mod buffer;
mod keyframe;
mod playback;
mod recording;
mod restore;
mod timeline;

use bevy::prelude::*;
use parapet_core::schedule::{FrameDone, PlayerUpdate, Stage};

pub use buffer::ReplayBuffer;
pub use keyframe::{EntityKind, EntityState, Keyframe};
pub use playback::{Playback, SETTLING, play_on};
pub use recording::{
    format::Recorded,
    reader::{RecordingReader, open_recording},
    recorder::{Recorder, record, save_clip},
};
pub use restore::restore;
pub use timeline::Timeline;

/// Keeps the [`ReplayBuffer`].
pub fn player(app: &mut App) {
    app.init_resource::<ReplayBuffer>()
        .add_systems(
            PlayerUpdate,
            (
                buffer::watch_probes.after(Stage::FollowHead).before(Stage::Move),
                buffer::keep_probes.after(Stage::Move).before(Stage::Posture),
            ),
        )
        .add_systems(FrameDone, (buffer::keep_frame_times, buffer::take_keyframe).chain());
}
