//! Records four couriers in a fight, where a level's guards are thickest.

use std::path::Path;

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_autopilot::{AutopilotTuning, Routine};
use parapet_core::{
    Frame, GameCommand, PlayerId, Settings, Side, courier::CourierIndex, data::Tuning,
    guard::GuardPlacement, level::LevelRules,
};
use parapet_guards::GuardKind;
use parapet_replay::Recorder;

use crate::{measure::FRAME, scene::make_everyone_last};

const PARTY: [PlayerId; 4] = [PlayerId(1), PlayerId(2), PlayerId(3), PlayerId(4)];
/// Metres within which a guard will join in.
const EARSHOT: f32 = 40.0;
/// A level with no guards is given so many.
const INTRUDERS: u8 = 6;

pub fn record(level: &str, frames: u32, path: &Path) -> Result {
    let assets = tempfile::tempdir()?;
    make_everyone_last(assets.path())?;
    // It is off so that a slow GPU's figures are those of the whole picture.
    let settings = Settings { assisted_reload: true, adaptive_quality: false, ..default() };
    let start = Start::new(level, Some(assets.path()))?.with_settings(&settings);
    let (recorder, tuning) =
        (Recorder::new(path, &start.to_record())?, AutopilotTuning::load(&start.files)?);
    let mut game = Game::new(start, |app| {
        app.insert_resource(recorder).add_plugins(parapet_autopilot::plugin);
        Ok(())
    })?;
    let frame = Frame { duration: FRAME.as_secs_f64(), ..default() };
    let commands = set_the_scene(game.world_mut(), &settings);
    game.run(Frame { commands, ..frame.clone() });
    let couriers: Vec<_> = game.world_mut().resource::<CourierIndex>().iter().collect();
    for (nth, (_, courier)) in couriers.into_iter().enumerate() {
        game.world_mut().entity_mut(courier).insert(Routine::Sweep.start(tuning, nth as u64));
        // So that they do not all fire and reload together.
        (0..frames / 100).for_each(|_| game.run(frame.clone()));
    }
    (0..frames).for_each(|_| game.run(frame.clone()));
    Ok(())
}

fn set_the_scene(world: &mut World, settings: &Settings) -> Vec<GameCommand> {
    let mut guards = world.query::<(&GuardPlacement, &GuardKind)>();
    let on_foot = guards.iter(world).filter(|(_, kind)| kind.gun().is_some());
    let posts: Vec<_> = on_foot.map(|(it, _)| it.post.pos).collect();
    let company = |post: &&Vec3| posts.iter().filter(|it| it.distance(**post) < EARSHOT).count();
    let middle = posts
        .iter()
        .max_by_key(company)
        .copied()
        .unwrap_or(world.resource::<LevelRules>().start.pos);
    let mut commands: Vec<_> = PARTY[1..].iter().copied().map(GameCommand::AddCourier).collect();
    // The local player stands at the back, with the others in view.
    let places =
        [vec3(0.0, 0.0, 1.0), vec3(-0.8, 0.0, -0.6), vec3(0.0, 0.0, -1.2), vec3(0.8, 0.0, -0.6)];
    for (player, place) in PARTY.into_iter().zip(places) {
        let own = [
            GameCommand::Settings(settings.clone()),
            GameCommand::Place(middle + place),
            GameCommand::Give { side: Side::Right, gun: "smg".into() },
        ];
        commands.extend(own.map(|it| it.for_courier(player)));
    }
    commands.extend((0..INTRUDERS).filter(|_| posts.is_empty()).map(|nth| GameCommand::Guard {
        kind: "patrol".into(),
        pos: middle + vec3(f32::from(nth) - f32::from(INTRUDERS) / 2.0, 0.0, -4.0),
        yaw: 180.0,
        blind: false,
    }));
    commands
}
