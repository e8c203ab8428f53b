//! Two simulated hours of the busy scene with the whole view, with a sound device and with none.

use std::{
    env,
    fs::{self, File},
    io::Read,
    path::Path,
    process::{self, Command},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use parapet::Start;

use crate::{
    courier::Courier,
    measure::{FRAME, HZ, own_megabytes},
    scene::Scene,
    view::with_view,
};

/// Makes this program play the hours and no more. It is the pipe that its sound goes to, or empty.
pub const SPEAKER_VARIABLE: &str = "PARAPET_BENCH_SPEAKER";
/// The view catches up with the game once in so many frames, or this would take an hour.
const FRAMES_UNSEEN: u32 = 15;
const SAMPLE_RATE: u32 = 48_000;
const BYTES_IN_SAMPLE: u32 = 4;

pub fn hours() -> Result {
    let folder = tempfile::tempdir()?;
    let pipe = folder.path().join("speaker");
    Command::new("mkfifo").arg(&pipe).status()?;
    // Left to itself, the null device asks for a few samples at a time.
    let speaker = format!(
        "defaults.pcm.minperiodtime 20000
        pcm.default {{ type plug; slave {{ format S16_LE; channels 2; rate {SAMPLE_RATE}
            pcm {{ type file; format raw; file {pipe:?}; slave.pcm {{ type null }} }} }} }}"
    );
    let mut copies = Vec::new();
    for (name, devices, pipe) in [("sound", &*speaker, &*pipe), ("none", "", Path::new(""))] {
        let config = folder.path().join(name);
        fs::write(&config, devices)?;
        let mut copy = Command::new(env::current_exe()?);
        if devices.is_empty() {
            // Its mixer keeps real time, which is slower than this game's, so it refuses sounds.
            copy.env("RUST_LOG", "error");
        }
        copies.push(copy.env("ALSA_CONFIG_PATH", config).env(SPEAKER_VARIABLE, pipe).spawn()?);
    }
    let endings: Result<Vec<_>, _> = copies.iter_mut().map(|copy| copy.wait()).collect();
    endings?.iter().all(|it| it.success()).then_some(()).ok_or("a run failed".into())
}

pub fn play(pipe: &str) -> Result {
    // Open for writing too, so that it outlasts trial openings of the device.
    let open = || File::options().read(true).write(true).open(pipe);
    let mut speaker = (!pipe.is_empty()).then(open).transpose()?;
    if parapet_audio::sound_device().is_some() != speaker.is_some() {
        return Err("the sound device is not as it was set up".into());
    }
    let start = Start::new("busy", Some(Scene::BUSY.write()?.path()))?;
    let pace = TimeUpdateStrategy::ManualDuration(FRAME * FRAMES_UNSEEN);
    let mut courier = Courier::in_game(with_view(start, |app| {
        _ = app.add_plugins(parapet_audio::plugin).insert_resource(pace)
    })?)?;
    let mut heard = vec![0; (SAMPLE_RATE * FRAMES_UNSEEN / HZ * BYTES_IN_SAMPLE) as usize];
    for minutes in (10..=120).step_by(10) {
        courier.start_counting();
        let mut has_sounded = false;
        for _ in 0..600 * HZ / FRAMES_UNSEEN {
            (1..FRAMES_UNSEEN).for_each(|_| courier.play_frame_unseen());
            courier.play_frame();
            if !courier.game.world_mut().resource::<Messages<AppExit>>().is_empty() {
                return Err("the renderer has stopped. Is there a Vulkan driver?".into());
            }
            // The mixer waits for room in the pipe, so it keeps the game's time.
            speaker.as_mut().map(|pipe| pipe.read_exact(&mut heard)).transpose()?;
            has_sounded |= heard.iter().any(|&byte| byte != 0);
        }
        courier.check_the_fight(Scene::BUSY.guards)?;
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
