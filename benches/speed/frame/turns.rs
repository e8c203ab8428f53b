//! A copy of this program that draws frames when it is asked to. The game and the floor each have
//! one, so that they share no threads, memory or device.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{headset::Drawn, measure::Times};

#[derive(Default, Serialize, Deserialize)]
pub struct Sample {
    pub cpu: Times,
    pub gpu: Times,
}

impl Sample {
    pub fn push(&mut self, Drawn { cpu, gpu }: Drawn) {
        self.cpu.push(cpu);
        self.gpu.extend(gpu);
    }
}

pub struct Worker {
    process: Child,
    answers: BufReader<ChildStdout>,
    pub sample: Sample,
}

impl Worker {
    /// It returns once the copy has warmed up.
    pub fn start(mut command: Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("no output")?);
        let mut worker = Self { process, answers, sample: default() };
        worker.draw(0)?;
        Ok(worker)
    }

    pub fn draw(&mut self, frames: u32) -> Result {
        writeln!(self.process.stdin.as_mut().ok_or("no input")?, "{frames}")?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let Sample { cpu, gpu } = serde_json::from_str(&line).or(Err("a run failed"))?;
        self.sample.cpu.extend(cpu.0);
        self.sample.gpu.extend(gpu.0);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Sample> {
        self.process.wait()?.success().then_some(self.sample).ok_or("a run failed".into())
    }
}

/// The copy's side. It returns when no more is asked.
pub fn answer(mut draw: impl FnMut() -> Result<Drawn>) -> Result {
    for line in io::stdin().lines() {
        let mut sample = Sample::default();
        for _ in 0..line?.parse::<u32>()? {
            sample.push(draw()?);
        }
        println!("{}", serde_json::to_string(&sample)?);
    }
    Ok(())
}
