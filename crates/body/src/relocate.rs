//! Moves the player in one go: by command, back to the start after a fall, or to a checkpoint.

use bevy::prelude::*;
use parapet_core::{
    Body, GameCommand, GameCommands, LevelRules, Origin, Relocate, Seat, Velocity, Verdict,
};

use crate::fade::Blink;

type Player<'a> = (&'a mut Body, &'a mut Origin, &'a mut Velocity);

pub fn obey_place(commands: Res<GameCommands>, player: Single<Player>) {
    let (mut body, mut origin, mut velocity) = player.into_inner();
    for command in commands.iter() {
        match *command {
            GameCommand::Place(feet) => place(feet, (&mut body, &mut origin, &mut velocity)),
            GameCommand::Velocity(given) => **velocity = given,
            _ => {}
        }
    }
}

pub fn return_from_fall(
    rules: Res<LevelRules>,
    body: Single<&Body>,
    mut relocations: MessageWriter<Relocate>,
) {
    if body.feet.y < rules.lost_below {
        relocations.write(Relocate(rules.start.pos));
    }
}

pub fn return_to_checkpoint(
    seat: Res<Seat>,
    mut verdicts: MessageReader<Verdict>,
    mut relocations: MessageWriter<Relocate>,
) {
    for verdict in verdicts.read() {
        if let Verdict::Retry { checkpoint } = *verdict {
            relocations.write(Relocate(seat.beside(checkpoint).pos));
        }
    }
}

pub fn relocate(
    mut relocations: MessageReader<Relocate>,
    mut blink: ResMut<Blink>,
    player: Single<Player>,
) {
    let (mut body, mut origin, mut velocity) = player.into_inner();
    if let Some(&Relocate(feet)) = relocations.read().last() {
        place(feet, (&mut body, &mut origin, &mut velocity));
        blink.0 = 1.0;
    }
}

fn place(feet: Vec3, (body, origin, velocity): Player) {
    origin.pos = feet + (origin.pos - body.feet);
    body.feet = feet;
    body.step_lag = 0.0;
    **velocity = Vec3::ZERO;
}
