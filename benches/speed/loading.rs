//! Times the frames in which a level is left and the next is loaded, at the headset's pace.

use std::{
    fmt, thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use parapet::Game;
use parapet_core::{
    Frame, GameCommand,
    level::{LevelExit, Loading},
};
use parapet_graphics::LightBake;
use parapet_render::GradualUploads;

use crate::{
    headset::draw,
    measure::{FRAME, Times},
};

/// Milliseconds.
const AIM: f64 = 50.0;

pub struct Load {
    lasted: Duration,
    frames: Times,
    /// Of play, until the level is lit.
    unlit: Times,
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.frames.longest() / 1e3 >= AIM {
            write!(f, "OVER {AIM} ms: ")?;
        }
        let (seconds, frames) = (self.lasted.as_secs_f64(), self.frames.len());
        write!(
            f,
            "loaded in {seconds:.2} s and {frames} frames, the longest {:.0} ms; ",
            self.frames.longest() / 1e3
        )?;
        write!(
            f,
            "lit {} frames later, the longest {:.0} ms",
            self.unlit.len(),
            self.unlit.longest() / 1e3
        )
    }
}

fn paced(game: &mut Game, frame: Frame) -> Result<f64> {
    let start = Instant::now();
    let drawn = draw(game, frame)?;
    thread::sleep(FRAME.saturating_sub(start.elapsed()));
    Ok(drawn.cpu)
}

/// Asks for the level, and returns as the view goes black.
pub fn leave_for(game: &mut Game, level: &str) -> Result<Times> {
    let frame = Frame { duration: FRAME.as_secs_f64(), ..default() };
    let commands = vec![GameCommand::Travel(level.into())];
    let mut frames = Times(vec![paced(game, Frame { commands, ..frame.clone() })?]);
    while game.world_mut().get_resource::<LevelExit>().ok_or("no such level")?.fade < 1.0 {
        frames.push(paced(game, frame.clone())?);
    }
    Ok(frames)
}

/// Until the level is loaded and lit. No time passes in the game.
pub fn wait(game: &mut Game, mut meanwhile: impl FnMut() -> Result) -> Result<Load> {
    let (began, mut frames, mut unlit) = (Instant::now(), Times::default(), Times::default());
    let mut frame = |game: &mut Game| meanwhile().and_then(|()| paced(game, default()));
    while frames.is_empty() || game.world_mut().resource::<Loading>().is_on() {
        frames.push(frame(game)?);
    }
    let lasted = began.elapsed();
    while !is_lit(game.world_mut()) {
        unlit.push(frame(game)?);
    }
    Ok(Load { lasted, frames, unlit })
}

fn is_lit(world: &World) -> bool {
    world.resource::<LightBake>().is_done() && world.resource::<GradualUploads>().are_done()
}
