//! A sound device that is a pipe. The mixer waits for room in it, and so keeps the game's time.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use bevy::prelude::*;

use crate::measure::HZ;

const SAMPLE_RATE: u32 = 48_000;
const BYTES_IN_SAMPLE: u32 = 4;

pub struct Speaker {
    pipe: File,
    pub has_sounded: bool,
}

impl Speaker {
    /// Makes it that program's only device, and returns the pipe to open there.
    pub fn connect(program: &mut Command, folder: &Path) -> Result<PathBuf> {
        let (pipe, config) = (folder.join("speaker"), folder.join("alsa.conf"));
        Command::new("mkfifo").arg(&pipe).status()?;
        // Left to itself, the null device asks for a few samples at a time.
        let device = format!(
            "defaults.pcm.minperiodtime 20000
            pcm.default {{ type plug; slave {{ format S16_LE; channels 2; rate {SAMPLE_RATE}
                pcm {{ type file; format raw; file {pipe:?}; slave.pcm {{ type null }} }} }} }}"
        );
        fs::write(&config, device)?;
        program.env("ALSA_CONFIG_PATH", config);
        Ok(pipe)
    }

    pub fn open(pipe: &Path) -> Result<Self> {
        // Open for writing too, so that it outlasts trial openings of the device.
        let pipe = File::options().read(true).write(true).open(pipe)?;
        parapet_audio::sound_device().ok_or("the sound device is not as it was set up")?;
        Ok(Self { pipe, has_sounded: false })
    }

    pub fn play(&mut self, frames: u32) -> Result {
        let mut heard = vec![0; (SAMPLE_RATE * frames / HZ * BYTES_IN_SAMPLE) as usize];
        self.pipe.read_exact(&mut heard)?;
        self.has_sounded |= heard.iter().any(|&byte| byte != 0);
        Ok(())
    }
}
