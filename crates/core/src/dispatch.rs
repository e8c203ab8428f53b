//! Hands a frame's controls and commands to the couriers that they are for, and carries out the
//! commands that are `core`'s own.

use bevy::prelude::*;

use crate::{
    courier::{CourierIndex, LocalPlayer, add_courier},
    data::{Files, load_tuning},
    id::PlayerId,
    input::{Controls, GameCommand, GameCommands, Input},
    notice::Notice,
    schedule::{CommandStage, CommandUpdate},
    settings::{Difficulty, Settings},
};

/// A command, and the courier that it names.
type Addressed = (Option<PlayerId>, GameCommand);

pub fn plugin(app: &mut App) {
    app.add_systems(CommandUpdate, retune.in_set(CommandStage::Data))
        .add_systems(CommandUpdate, change_settings.in_set(CommandStage::Settings));
}

/// Adds couriers and writes controls. Returns the other commands.
pub fn write_controls(
    world: &mut World,
    local: Controls,
    commands: Vec<GameCommand>,
) -> Vec<Addressed> {
    let mut others = Vec::new();
    for command in [GameCommand::Controls(local)].into_iter().chain(commands) {
        let (player, command) = match command {
            GameCommand::For(player, command) => (Some(player), *command),
            command => (None, command),
        };
        match command {
            GameCommand::AddCourier(player) => {
                if let Err(why) = add_courier(world, player) {
                    world.write_message(Notice(format!("No courier was added: {why}.")));
                }
            }
            GameCommand::Controls(controls) => {
                if let Some(mut written) =
                    find(world, player).and_then(|it| world.get_mut::<Controls>(it))
                {
                    *written = controls;
                }
            }
            command => others.push((player, command)),
        }
    }
    others
}

pub fn deliver_commands(world: &mut World, commands: Vec<Addressed>) {
    if !world.resource::<GameCommands>().is_empty() {
        world.query::<&mut Input>().iter_mut(world).for_each(|mut input| input.commands.clear());
    }
    let mut delivered = Vec::new();
    for (player, command) in commands {
        match find(world, player).and_then(|it| world.get_mut::<Input>(it)) {
            Some(mut input) => input.commands.push(command.clone()),
            None if player.is_some() => continue,
            // A server has no local player.
            None => {}
        }
        delivered.push(command);
    }
    world.resource_mut::<GameCommands>().0 = delivered;
}

fn find(world: &mut World, player: Option<PlayerId>) -> Option<Entity> {
    let index = world.resource::<CourierIndex>();
    let player = player.or(index.local())?;
    let courier = index.entity(player);
    if courier.is_none() {
        world.write_message(Notice(format!("There is no courier {} here.", player.0)));
    }
    courier
}

fn change_settings(
    mut difficulty: ResMut<Difficulty>,
    mut couriers: Query<(&Input, &mut Settings, Has<LocalPlayer>)>,
) {
    for (input, mut settings, is_local) in &mut couriers {
        for command in &input.commands {
            if let GameCommand::Settings(changed) = command {
                settings.clone_from(changed);
                if is_local {
                    *difficulty = changed.difficulty;
                }
            }
        }
    }
}

fn retune(world: &mut World) {
    for command in world.resource::<GameCommands>().to_vec() {
        let GameCommand::Retune { path, text } = command else {
            continue;
        };
        let mut files = world.resource::<Files>().clone();
        files.insert(&path, text.into_bytes());
        let notice = match load_tuning(world, files) {
            Ok(()) => format!("Reloaded {path}."),
            Err(error) => error.notice("The last good values stay in effect."),
        };
        world.write_message(Notice(notice));
    }
}
