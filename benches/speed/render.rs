//! Loads each level in turn, and flies through it alone.

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_core::{Frame, Settings};
use parapet_graphics::PipelineStats;

use crate::{
    Job,
    driver::Driver,
    flight::Flight,
    headset::{self, draw},
    loading,
    measure::{FRAME, HZ, Times},
    view::with_view,
};

const LEVELS: [&str; 10] = [
    "hideout",
    "rooftops",
    "tower",
    "skyway",
    "endless-1",
    "gym",
    "range",
    "rooftop",
    "yard",
    "hideout",
];
const FRAMES: u32 = 10 * HZ;

pub fn render() -> Result {
    let mut copy = Driver::find()?.copy_of_this_program()?;
    Job::Levels.give_to(&mut copy)?;
    copy.status()?.success().then_some(()).ok_or("the run failed".into())
}

pub fn load_and_fly() -> Result {
    let settings = Settings { adaptive_quality: false, ..default() };
    let start = Start::new(LEVELS[0], None)?.with_settings(&settings);
    let mut game = with_view(start, |app| _ = app.add_plugins(headset::plugin))?;
    println!("  {}\n  from launch", headset::name_of_gpu(&mut game));
    println!(
        "    the first frame, which sets up the renderer, is {:.0} ms",
        draw(&mut game, default())?.cpu / 1e3
    );
    println!("    {}", loading::wait(&mut game, || Ok(()))?);
    for level in &LEVELS[1..] {
        let asking = loading::leave_for(&mut game, level)?;
        println!(
            "  {level}\n    asking for it, the longest frame is {:.0} ms",
            asking.longest() / 1e3
        );
        println!("    {}", loading::wait(&mut game, || Ok(()))?);
        let (cpu, gpu) = fly(&mut game)?;
        println!("    CPU {cpu}");
        if !gpu.is_empty() {
            println!("    GPU {gpu}");
        }
    }
    let PipelineStats { all, late, .. } = game.world_mut().resource();
    println!("  {all} shaders, of which {late} were compiled in play");
    (*late == 0).then_some(()).ok_or("a material is missing from the shader warm-up".into())
}

fn fly(game: &mut Game) -> Result<(Times, Times)> {
    let (flight, mut cpu, mut gpu) =
        (Flight::through(game.world_mut())?, Times::default(), Times::default());
    for frame in 0..FRAMES {
        let controls = flight.carry(game.world_mut(), frame as f32 / FRAMES as f32)?;
        let drawn = draw(game, Frame { duration: FRAME.as_secs_f64(), controls, ..default() })?;
        cpu.push(drawn.cpu);
        gpu.extend(drawn.gpu);
    }
    Ok((cpu, gpu))
}
