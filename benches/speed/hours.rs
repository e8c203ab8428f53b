//! Two simulated hours of the busy scene with the whole view, with a sound device and with none.

use std::{
    env,
    path::Path,
    process::{self, Command},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use parapet::Start;

use crate::{
    Job,
    courier::Courier,
    measure::{FRAME, HZ, own_megabytes},
    scene::Scene,
    speaker::Speaker,
    view::with_view,
};

/// The view catches up with the game once in so many frames, or this would take an hour.
const FRAMES_UNSEEN: u32 = 15;

pub fn hours() -> Result {
    let folder = tempfile::tempdir()?;
    let program = env::current_exe()?;
    let (with_sound, without) = (&mut Command::new(&program), &mut Command::new(&program));
    Job::Hours(Some(Speaker::connect(with_sound, folder.path())?)).give_to(with_sound)?;
    // Its mixer keeps real time, which is slower than this game's, so it refuses sounds.
    Job::Hours(None)
        .give_to(without.env("ALSA_CONFIG_PATH", "/dev/null").env("RUST_LOG", "error"))?;
    let endings = [with_sound.spawn()?, without.spawn()?].map(|mut copy| copy.wait());
    endings
        .iter()
        .all(|it| it.as_ref().is_ok_and(|it| it.success()))
        .then_some(())
        .ok_or("a run failed".into())
}

pub fn play(pipe: Option<&Path>) -> Result {
    let mut speaker = pipe.map(Speaker::open).transpose()?;
    if speaker.is_none() && parapet_audio::sound_device().is_some() {
        return Err("there is a sound device, where there should be none".into());
    }
    let start = Start::new("busy", Some(Scene::BUSY.write()?.path()))?;
    let pace = TimeUpdateStrategy::ManualDuration(FRAME * FRAMES_UNSEEN);
    let mut courier = Courier::in_game(with_view(start, |app| {
        _ = app.add_plugins(parapet_audio::plugin).insert_resource(pace)
    })?)?;
    for minutes in (10..=120).step_by(10) {
        courier.start_counting();
        for _ in 0..600 * HZ / FRAMES_UNSEEN {
            (1..FRAMES_UNSEEN).for_each(|_| courier.play_frame_unseen());
            courier.play_frame();
            if !courier.game.world_mut().resource::<Messages<AppExit>>().is_empty() {
                return Err("the renderer has stopped. Is there a Vulkan driver?".into());
            }
            speaker.iter_mut().try_for_each(|it| it.play(FRAMES_UNSEEN))?;
        }
        courier.check_the_fight(Scene::BUSY.guards)?;
        let has_sounded = speaker.as_mut().is_some_and(|it| std::mem::take(&mut it.has_sounded));
        if has_sounded != speaker.is_some() {
            return Err("the sound has stopped".into());
        }
        let entities = courier.game.world_mut().entities().count_spawned();
        let device = if has_sounded { "with sound" } else { "no device " };
        println!("  {device}, {minutes:3} min: {:.1} MB, {entities} entities", own_megabytes()?);
    }
    // Dropping the game would wait for the mixer, which is waiting for the pipe.
    process::exit(0)
}
