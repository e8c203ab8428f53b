//! The autopilot as a component of a second courier.

use parapet::{Game, Standing};
use parapet_autopilot::{Autopilot, AutopilotTuning};
use parapet_core::{Frame, GameCommand, PlayerId, courier::CourierIndex, data::Tuning};

use crate::{
    prelude::*,
    replay::{record, replay},
    rooftops::by_force,
};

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
    let mut player = Player::seeded("rooftops", 0, |app| {
        record("rooftops", &path, app.add_plugins(parapet_autopilot::plugin));
    });
    play_beside(&mut player.game, by_force, Vec::new());
    let played = player.peek();
    assert_eq!(played.mission.as_ref().unwrap().state, Standing::Won);
    assert!(replay(&path, 1) == played, "the replay has ended otherwise");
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
