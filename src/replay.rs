//! `parapet replay`. It plays the controls again for as long as that gives the same game, and
//! otherwise shows the stills.

use std::{io, path::Path, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use parapet_core::{Clock, DataError, Frame, Notice, Origin, Posing, advance};
use parapet_film::{Film, Reel, stage};
use parapet_view::{Loading, Playback};

use crate::{
    Error, Game, Start, assets,
    check::load_everything,
    cli::Options,
    events::EventLog,
    lines::write_line,
    play,
    recording::{self, Tape},
    trace::trace_to,
};

/// Metres between the replayed player and the recorded one at which the replay has gone astray.
const ASTRAY: f32 = 0.05;
/// Seconds that bodies are given to take their poses after a jump in time.
const SETTLING: f64 = Frame::LONGEST;

/// Present while the controls are not being played.
#[derive(Resource)]
struct ShowsStills;

/// The start to play from, and whether its controls can be played.
fn open(path: &Path, options: &Options) -> Result<(Start, Tape, bool), Error> {
    let (mut start, tape) = recording::open(path, options.assets.as_deref())?;
    if let Err(why) = load_everything(&start) {
        start.files = assets::load(options.assets.as_deref())?;
        load_everything(&start)?;
        eprintln!(
            "The tuning in {} is of another release ({}), so this one's is used.",
            path.display(),
            why.summary()
        );
        let has_stills = tape.has_stills;
        return Ok((start, tape, !has_stills));
    }
    if !tape.is_of_this_game && !tape.is_clip {
        eprintln!(
            "{} was made with other models or tuning, so it may play out differently.",
            path.display()
        );
    }
    let is_playable = !tape.is_clip;
    Ok((start, tape, is_playable))
}

/// Returns a fault that ended it early, beside all that came before.
fn read_film(tape: &mut Tape, mut game: Option<Game>) -> (Film, Result<(), DataError>) {
    let mut film = Film::default();
    let mut read = || {
        while let Some(frame) = tape.next_frame()? {
            let mut still = tape.still.take();
            if let Some(game) = &mut game {
                game.run(frame);
                game.world_mut().resource_mut::<EventLog>().take();
                still = game.world_mut().resource::<Reel>().fresh().cloned();
            }
            still.map(|still| film.add(still)).transpose().map_err(|why| tape.fault(why))?;
        }
        Ok(())
    };
    let ending = read();
    (film, ending)
}

pub fn print_end(path: &Path, options: &Options) -> Result<(), Error> {
    let (start, mut tape, is_playable) = open(path, options)?;
    let mut game =
        Game::new(start, |app| options.trace.iter().try_for_each(|path| trace_to(app, path)))?;
    if is_playable {
        while let Some(frame) = tape.next_frame()? {
            game.world_mut().resource_mut::<EventLog>().take();
            tape.hand_over_levels(&mut game.world_mut().resource_mut());
            game.run(frame);
        }
    } else {
        let (film, ending) = read_film(&mut tape, None);
        ending?;
        stage(game.world_mut(), &film, film.span().1, SETTLING)?;
    }
    Ok(write_line(&mut io::stdout(), &game.snapshot())?)
}

pub fn watch(path: &Path, options: &Options) -> Result<(), Error> {
    let (start, tape, is_playable) = open(path, options)?;
    let mut app = play::open_view(&start, options, play::Screen::Viewer)?;
    // A pipe can be read only once, so it can only be played.
    let mut film = Film::default();
    if path.is_file() {
        let (mut again, mut tape) = recording::open(path, options.assets.as_deref())?;
        again.files = start.files.clone();
        let game = (!tape.has_stills).then(|| Game::new(again, |_| Ok(()))).transpose()?;
        let ending;
        (film, ending) = read_film(&mut tape, game);
        app.world_mut().write_message_batch(ending.err().map(|why| Notice(why.to_string())));
    }
    if !is_playable {
        app.insert_resource(ShowsStills);
    }
    if let Some(hz) = options.hz {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / hz));
    }
    app.insert_resource(tape)
        .insert_resource(film)
        .add_plugins(parapet_view::viewer)
        .add_systems(Update, play_on.run_if(|loading: Res<Loading>| !loading.is_on()));
    play::run(app, start)
}

/// It ends with the recording, unless someone has been working it.
fn play_on(world: &mut World, mut shown: Local<f64>) {
    let (passed, (first, last)) =
        (world.resource::<Time>().delta_secs_f64(), world.resource::<Film>().span());
    let mut playback = world.resource_mut::<Playback>();
    let passed = if playback.is_paused { 0.0 } else { passed };
    playback.time += passed;
    let (time, has_jumped, is_attended) =
        (playback.time, playback.has_jumped, playback.is_attended);
    let is_over = if has_jumped || world.contains_resource::<ShowsStills>() {
        let time = time.clamp(first, last);
        world.resource_mut::<Playback>().time = time;
        let moved = time - std::mem::replace(&mut *shown, time);
        let is_jump = !(0.0..=SETTLING).contains(&moved) || !world.contains_resource::<Posing>();
        let seconds = if is_jump { SETTLING } else { moved };
        world
            .resource_scope(|world, film: Mut<Film>| stage(world, &film, time, seconds))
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
        let mut tape = world.resource_mut::<Tape>();
        let Some(frame) = tape.next_frame()? else {
            return Ok(true);
        };
        let recorded = tape.still.take().filter(|_| !world.resource::<Film>().is_empty());
        let replayed = world.query::<&Origin>().single(world).map(|it| it.pos).unwrap_or_default();
        if recorded.is_some_and(|still| still.origin.pos.distance(replayed) > ASTRAY) {
            world.write_message(Notice(
                "This release plays it out differently, so its stills are shown.".into(),
            ));
            world.insert_resource(ShowsStills);
            break;
        }
        world.resource_scope(|world, mut tape: Mut<Tape>| {
            tape.hand_over_levels(&mut world.resource_mut())
        });
        advance(world, frame);
    }
    Ok(false)
}
