//! Plays a recorded fight with all that a player has: the view, the menu and sound. The player
//! stands in it for the first half, and for the second flies through the level, still firing.

use std::{iter, path::Path, process};

use bevy::prelude::*;
use parapet::Game;
use parapet_core::{Frame, authority::Verdict, avatar::Avatar, id::Id};
use parapet_graphics::PipelineStats;
use parapet_profile::{CoopFile, Profile, ProgressFile, SettingsFile};
use parapet_replay::open_recording;
use parapet_session::Session;
use parapet_snapshot::events::drop_events;

use super::{FRAMES, WARM_UP_FRAMES, turns};
use crate::{flight::Flight, headset, loading, measure::HZ, speaker::Speaker, view::with_view};

#[derive(Resource, Default, Debug)]
struct Fight {
    shots: u32,
    guards_shots: u32,
}

pub fn draw_in_turns(recording: &Path, pipe: &Path) -> Result {
    let mut speaker = Speaker::open(pipe)?;
    let (start, mut reader) = open_recording(recording, None)?;
    let frames =
        iter::from_fn(|| reader.next_frame().transpose()).collect::<Result<Vec<_>, _>>()?;
    let mut frames = frames.into_iter();
    let mut game = with_view(start.into(), add_the_rest)?;
    loading::wait(&mut game, || speaker.play(1))?;
    for frame in frames.by_ref().take(WARM_UP_FRAMES as usize) {
        headset::draw(&mut game, frame)?;
        speaker.play(1)?;
    }
    game.world_mut().insert_resource(Fight::default());
    let (flight, mut nth) = (Flight::through(game.world_mut())?, 0);
    turns::answer(|| {
        let mut frame: Frame = frames.next().ok_or("the recording is too short")?;
        nth += 1;
        if let Some(flown) = u32::checked_sub(nth, FRAMES / 2) {
            let share = flown as f32 / (FRAMES / 2) as f32;
            frame.controls.head.rot = flight.carry(game.world_mut(), share)?.head.rot;
        }
        let drawn = headset::draw(&mut game, frame)?;
        speaker.play(1).and(Ok(drawn))
    })?;
    check(&mut game, &speaker)?;
    // Dropping the game would wait for the mixer, which is waiting for the pipe.
    process::exit(0)
}

fn add_the_rest(app: &mut App) {
    let profile = Profile::new(
        SettingsFile::kept_in(None),
        ProgressFile::kept_in(None),
        CoopFile::kept_in(None, None, None),
    );
    parapet_lobby::install(app, profile, Session::new(default()));
    app.init_resource::<Fight>()
        .add_plugins((headset::plugin, parapet_audio::plugin))
        .add_systems(Last, (count_shots, drop_events));
}

fn count_shots(mut verdicts: MessageReader<Verdict>, mut fight: ResMut<Fight>) {
    for verdict in verdicts.read() {
        fight.shots += u32::from(matches!(verdict, Verdict::Fired { .. }));
        fight.guards_shots += u32::from(matches!(verdict, Verdict::GuardFired { .. }));
    }
}

/// A figure from a game that lacked any of these would flatter it.
fn check(game: &mut Game, speaker: &Speaker) -> Result {
    let world = game.world_mut();
    let players = world.query_filtered::<(), (With<Avatar>, With<Id>)>().iter(world).len();
    let (fight, seconds) = (world.resource::<Fight>(), FRAMES / HZ);
    let faults = [
        (players != 4, "a partner is missing"),
        (fight.shots < 8 * seconds || fight.guards_shots < seconds, "the fight has died down"),
        (!speaker.has_sounded, "there was no sound"),
        (world.resource::<PipelineStats>().late > 0, "a shader was compiled in play"),
    ];
    faults
        .iter()
        .find(|it| it.0)
        .map_or(Ok(()), |(_, what)| Err(format!("{what}: {fight:?}").into()))
}
