//! `parapet check`: loads everything that the game would, and looks each level over.

use std::path::Path;

use bevy::prelude::*;
use parapet_assets::find_unused_files;
use parapet_autopilot::AutopilotTuning;
use parapet_city::{LevelSource, inspect};
use parapet_core::{
    Frame,
    data::{DataError, Files, Tuning},
    math::Pose,
    security::{Alarm, AlarmSystem, Circuit, Power},
    time::Clock,
};
use parapet_drive::TrackingNoise;
use parapet_game::{Error, Game, Start};
use parapet_mechanisms::find_idle;

use crate::cli::Options;

pub fn check(options: &Options) -> Result<(), Error> {
    // A wrong name comes first, since it may be why something else fails to load.
    let mut misnamed = 0;
    if let Some(folder) = &options.assets {
        let level = options.level.as_ref().map(Path::new);
        let unused = find_unused_files(folder, &parapet_assets::load(Some(folder))?, level);
        unused.harmless.iter().for_each(|note| eprintln!("{note}"));
        unused.misnamed.iter().for_each(|fault| eprintln!("parapet: {fault}"));
        misnamed = unused.misnamed.len();
    }
    let start = options.start("flat")?;
    load_everything(&start)?;
    TrackingNoise::new(&start.files, 0)?;
    AutopilotTuning::load(&start.files)?;
    let files = &start.files;
    let mut faults = Vec::new();
    for name in files.names_in("levels") {
        let level = LevelSource::named(files, name)?;
        // Whoever names a level is working on it, and should not wait for the rest to be built.
        match options.level {
            Some(_) => _ = level.mission(files)?,
            None => faults.extend(look_over(files, level)?),
        }
    }
    if options.level.is_some() {
        faults.extend(look_over(files, start.level.clone())?);
    }
    let last = faults.pop();
    faults.iter().for_each(|fault| eprintln!("parapet: {fault}"));
    last.map_or(Ok(()), Err)?;
    if misnamed > 0 {
        return Err(Error::Other("the mod has a file that is probably misnamed"));
    }
    if !cfg!(feature = "view") {
        eprintln!(
            "This build has no view, so the files of looks, sound and controllers are not checked."
        );
    }
    let count = |folder| files.names_in(folder).count();
    let levels = options.level.clone().unwrap_or(format!("{} levels", count("levels")));
    println!(
        "No faults in the tuning, bindings, {} guns, {} guards, {} parts or {levels}.",
        count("guns"),
        count("guards"),
        count("kit")
    );
    Ok(())
}

fn look_over(files: &Files, source: LevelSource) -> Result<Vec<DataError>, Error> {
    let level = source.parse(files)?;
    let mut game = Game::new(Start::solo(files.clone(), source.clone()), |_| Ok(()))?;
    let world = game.world_mut();
    const UNABLE: &str = "the level could not be looked over";
    let mut faults = world.run_system_cached_with(inspect, &level).or(Err(Error::Other(UNABLE)))?;
    let idle = world.run_system_cached(find_idle).or(Err(Error::Other(UNABLE)))?;
    faults.extend(idle.into_iter().map(|(at, cause)| source.fault_at("mechanisms", at, cause)));
    // The alarm's help is looked over with the rest.
    let called = world.resource::<AlarmSystem>().reinforcements.iter();
    let called: Vec<_> = called.map(|it| it.placement.clone()).collect();
    world.resource_mut::<Alarm>().arrived = called.len() as u16;
    (0..2).for_each(|_| game.run(Frame { duration: Clock::TICK, ..default() }));
    let out_of_reach = parapet_guards::survey(game.world_mut()).or(Err(Error::Other(UNABLE)))?;
    for (point, cause) in out_of_reach {
        let is_help = called.iter().any(|it| it.post.pos == point || it.route.contains(&point));
        let field = if is_help { "alarm" } else { "guards" };
        faults.push(source.fault_at(field, point, cause));
    }
    let idle = game.world_mut().run_system_cached(idle_circuits).or(Err(Error::Other(UNABLE)))?;
    let cause = "a circuit has nothing of its kind to feed between its corners";
    faults.extend(idle.into_iter().map(|corner| source.fault_at("circuits", corner, cause)));
    Ok(faults.into_iter().map(|fault| source.locate(files, fault)).collect())
}

fn idle_circuits(circuits: Query<&Circuit>, devices: Query<(&Power, &Pose)>) -> Vec<Vec3> {
    let feeds = |circuit: &Circuit| devices.iter().any(|it| circuit.reaches(it.0.supply, it.1.pos));
    circuits.iter().filter(|it| !feeds(it)).map(|it| it.from.0).collect()
}

/// Finds the faults that would stop this game from starting, without opening anything.
pub fn load_everything(start: &Start) -> Result<(), Error> {
    start.level.parse(&start.files)?;
    let with_input = |app: &mut App| {
        app.add_plugins(parapet_flat::plugin);
        #[cfg(feature = "view")]
        app.add_plugins((
            parapet_xr::data,
            parapet_graphics::data,
            parapet_ui::data,
            parapet_audio::data,
        ));
        Ok(())
    };
    Game::new(
        Start::solo(start.files.clone(), LevelSource::named(&start.files, "flat")?),
        with_input,
    )
    .map(drop)
}
