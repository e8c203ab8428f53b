//! The autopilot as a component of a second courier.

use parapet::{Game, Standing, Start};
use parapet_autopilot::{Autopilot, AutopilotTuning};
use parapet_core::{Frame, GameCommand, PlayerId, courier::CourierIndex, data::Tuning};
use parapet_replay::{Recorder, open_recording};

use crate::{prelude::*, rooftops::unseen_by_glider};

const BOT: PlayerId = PlayerId(2);

/// The local player stands still, and gives those commands. It ends with the bot's route.
fn play_beside(game: &mut Game, route: impl Route, mut commands: Vec<GameCommand>) {
    game.run(Frame { commands: vec![GameCommand::AddCourier(BOT)], ..default() });
    let world = game.world_mut();
    let autopilot = Autopilot::new(AutopilotTuning::load(world.resource()).unwrap(), route);
    let bot = |world: &World| world.resource::<CourierIndex>().entity(BOT).unwrap();
    world.entity_mut(bot(world)).insert(autopilot);
    loop {
        game.run(Frame { duration: HZ.recip(), commands: commands.split_off(0), ..default() });
        let world = game.world_mut();
        if let Some(outcome) = world.get::<Autopilot>(bot(world)).unwrap().outcome() {
            return outcome.clone().unwrap_or_else(|stuck| panic!("{stuck}"));
        }
    }
}

#[test]
fn a_bot_wins_a_contract_for_a_player_who_waits_and_the_recording_replays_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.jsonl");
    let start = Start::new("rooftops", None).unwrap();
    let recorder = Recorder::new(&path, &start.to_record()).unwrap();
    let game = Game::new(start, |app| {
        app.insert_resource(recorder).add_plugins(parapet_autopilot::plugin);
        Ok(())
    });
    let mut game = game.unwrap();
    play_beside(&mut game, unseen_by_glider, Vec::new());
    let played = game.snapshot();
    assert_eq!(played.mission.as_ref().unwrap().state, Standing::Won);

    let (recorded, mut reader) = open_recording(&path, None).unwrap();
    let mut replay = Game::new(recorded.into(), |_| Ok(())).unwrap();
    while let Some(frame) = reader.next_frame().unwrap() {
        replay.run(frame);
    }
    assert!(replay.snapshot() == played, "the replay has ended otherwise");
}

#[test]
fn a_bot_goes_on_with_its_route_in_the_next_level() {
    let mut game =
        Player::seeded("range", 0, |app| _ = app.add_plugins(parapet_autopilot::plugin)).game;
    let goal = at(3.0, 0.0, -4.0);
    let route = async move |mut pilot: Pilot| {
        pilot.until("the level changes", |pilot| pilot.now.level == "flat").await?;
        pilot.walk(&[goal]).await
    };
    play_beside(&mut game, route, vec![GameCommand::Travel("flat".into())]);
    assert!(game.snapshot().players[0].pos.distance(goal) < 1.0);
}
