//! `parapet replay`, in a window.

use std::{path::Path, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use parapet_core::{level::Loading, notice::Notice};
use parapet_game::{Error, Game};
use parapet_replay::{Playback, Timeline, open_recording, play_on};

use super::play;
use crate::{
    cli::Options,
    replay::{open, read_timeline},
};

pub fn watch(path: &Path, options: &Options) -> Result<(), Error> {
    let (start, reader, is_playable) = open(path, options)?;
    let mut app = play::open_view(&start, options, play::Screen::Viewer)?;
    // A pipe can be read only once, so it can only be played.
    let mut timeline = Timeline::default();
    if path.is_file() {
        let (mut again, mut reader) = open_recording(path, options.assets.as_deref())?;
        again.files = start.files.clone();
        let game =
            (!reader.has_keyframes).then(|| Game::new(again.into(), |_| Ok(()))).transpose()?;
        let ending;
        (timeline, ending) = read_timeline(&mut reader, game);
        app.world_mut().write_message_batch(ending.err().map(|why| Notice(why.to_string())));
    }
    app.insert_resource(Playback { shows_keyframes: !is_playable, ..default() });
    if let Some(hz) = options.hz {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / hz));
    }
    app.insert_resource(reader)
        .insert_resource(timeline)
        .add_plugins(parapet_ui::replay_viewer)
        .add_systems(Update, play_on.run_if(|loading: Res<Loading>| !loading.is_on()));
    play::run(app, start)
}
