//! Moves the player in one go: by command, back to a safe roof after a fall, or to a checkpoint.

use bevy::prelude::*;
use parapet_core::{
    Body, Claim, Claims, GameCommand, GameCommands, LevelRules, Meters, Mode, Notice, Origin,
    Relocate, SafeRoof, Seat, Solids, Velocity, Verdict,
};

use crate::{fade::Blink, tuning::BodyTuning};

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

pub fn note_safe_roof(
    (tuning, rules): (Res<BodyTuning>, Res<LevelRules>),
    solids: Solids,
    player: Single<(&Body, &Mode, &Meters, &mut SafeRoof)>,
) {
    let (body, &mode, meters, mut roof) = player.into_inner();
    let up = Vec3::Y * body.step_height;
    let has_floor = |way: Vec3| {
        solids.opaque_ray(body.feet + up + way * tuning.safe_from_edge.0, -2.0 * up).is_some()
    };
    if matches!(mode, Mode::Ground | Mode::Slide)
        && body.feet.y > rules.lost_below
        && [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(has_floor)
    {
        *roof = SafeRoof { feet: body.feet, glide_power: meters.glide_power };
    }
}

pub fn return_from_fall(
    rules: Res<LevelRules>,
    player: Single<(&Body, &SafeRoof, &mut Meters)>,
    mut relocations: MessageWriter<Relocate>,
) {
    let (body, roof, mut meters) = player.into_inner();
    if body.feet.y < rules.lost_below {
        meters.glide_power = meters.glide_power.max(roof.glide_power);
        relocations.write(Relocate(roof.feet));
    }
}

pub fn return_to_checkpoint(
    seat: Res<Seat>,
    mut meters: Single<&mut Meters>,
    mut verdicts: MessageReader<Verdict>,
    mut relocations: MessageWriter<Relocate>,
) {
    for verdict in verdicts.read() {
        if let Verdict::Retry { checkpoint } = *verdict {
            **meters = Meters::default();
            relocations.write(Relocate(seat.beside(checkpoint).pos));
        }
    }
}

/// For a player who is stranded. One who is down must wait for a partner.
pub fn obey_going_back(
    commands: Res<GameCommands>,
    (seat, rules): (Res<Seat>, Res<LevelRules>),
    player: Single<(&Mode, &SafeRoof, &mut Meters)>,
    (mut relocations, mut notices): (MessageWriter<Relocate>, MessageWriter<Notice>),
    mut claims: Claims,
) {
    let (&mode, roof, mut meters) = player.into_inner();
    for command in commands.iter() {
        let (feet, glide_power) = match command {
            GameCommand::ToCheckpoint => (seat.beside(rules.checkpoint).pos, 1.0),
            GameCommand::ToSafeRoof => (roof.feet, roof.glide_power),
            _ => continue,
        };
        if mode == Mode::Down {
            notices.write(Notice("You cannot go anywhere while you are down.".into()));
        } else {
            *meters = Meters { glide_power: meters.glide_power.max(glide_power), ..default() };
            relocations.write(Relocate(feet));
            if *command == GameCommand::ToCheckpoint {
                claims.make(Claim::Stranded);
            }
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
