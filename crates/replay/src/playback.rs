//! Plays a recording in real time: its controls for as long as they give the same game, and
//! otherwise its keyframes.

use bevy::prelude::*;
use parapet_core::{
    courier::{LocalPlayer, Origin},
    data::DataError,
    frame::{Frame, advance},
    notice::Notice,
    schedule::KeyframePlayback,
    time::Clock,
};

use crate::{recording::reader::RecordingReader, restore::restore, timeline::Timeline};

/// What the person watching has asked for.
#[derive(Resource, Default)]
pub struct Playback {
    /// Seconds of the recording's game time.
    pub time: f64,
    pub is_paused: bool,
    /// Whether any key or button has been pressed.
    pub is_attended: bool,
    /// Once the time has been moved by hand, or the controls cannot be played.
    pub shows_keyframes: bool,
}

impl Playback {
    pub fn jump_to(&mut self, time: f64, timeline: &Timeline) {
        if !timeline.is_empty() {
            let (first, last) = timeline.span();
            (self.time, self.shows_keyframes) = (time.clamp(first, last), true);
        }
    }
}

/// Metres between the replayed player and the recorded one at which the replay has gone astray.
const ASTRAY: f32 = 0.05;

/// Seconds that bodies are given to take their poses after a jump in time.
pub const SETTLING: f64 = Frame::LONGEST;

/// It ends with the recording, unless someone has been working it.
pub fn play_on(world: &mut World, mut shown: Local<f64>) {
    let (passed, (first, last)) =
        (world.resource::<Time>().delta_secs_f64(), world.resource::<Timeline>().span());
    let mut playback = world.resource_mut::<Playback>();
    let passed = if playback.is_paused { 0.0 } else { passed };
    playback.time += passed;
    let (time, shows_keyframes, is_attended) =
        (playback.time, playback.shows_keyframes, playback.is_attended);
    let is_over = if shows_keyframes {
        let time = time.clamp(first, last);
        world.resource_mut::<Playback>().time = time;
        let moved = time - std::mem::replace(&mut *shown, time);
        let is_jump =
            !(0.0..=SETTLING).contains(&moved) || !world.contains_resource::<KeyframePlayback>();
        let seconds = if is_jump { SETTLING } else { moved };
        world
            .resource_scope(|world, timeline: Mut<Timeline>| {
                restore(world, &timeline, time, seconds)
            })
            .map(|()| time >= last)
    } else {
        play_controls(world, time)
    };
    match is_over {
        Ok(false) => {}
        Ok(true) if is_attended => world.resource_mut::<Playback>().is_paused = true,
        Ok(true) => _ = world.write_message(AppExit::Success),
        Err(error) => {
            world.write_message(Notice(error.to_string()));
            world.write_message(AppExit::error());
        }
    }
}

/// Returns whether they have run out.
fn play_controls(world: &mut World, time: f64) -> Result<bool, DataError> {
    while world.resource::<Clock>().time < time {
        let mut reader = world.resource_mut::<RecordingReader>();
        let Some(frame) = reader.next_frame()? else {
            return Ok(true);
        };
        let recorded = reader.keyframe.take().filter(|_| !world.resource::<Timeline>().is_empty());
        let mut origin = world.query_filtered::<&Origin, With<LocalPlayer>>();
        let replayed = origin.single(world).map(|it| it.pos).unwrap_or_default();
        if recorded.is_some_and(|keyframe| keyframe.origin.pos.distance(replayed) > ASTRAY) {
            world.write_message(Notice(
                "This release plays it out differently, so its keyframes are shown.".into(),
            ));
            world.resource_mut::<Playback>().shows_keyframes = true;
            break;
        }
        world.resource_scope(|world, mut reader: Mut<RecordingReader>| {
            reader.hand_over_levels(&mut world.resource_mut())
        });
        advance(world, frame);
    }
    Ok(false)
}
