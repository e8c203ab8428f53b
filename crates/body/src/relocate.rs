//! Moves a courier in one go: by command, back to a safe roof after a fall, or to a checkpoint.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    avatar::{Meters, Mode},
    courier::{Body, Couriers, LocalPlayer, Origin, Relocate, SafeRoof, SpawnSlot, Velocity},
    grip::Grips,
    id::PlayerId,
    input::{GameCommand, Input},
    level::LevelRules,
    notice::Notice,
    physics::Solids,
};

use crate::{fade::Blink, tuning::BodyTuning};

type Placed<'a> = (&'a mut Body, &'a mut Origin, &'a mut Velocity);

pub fn apply_place(mut couriers: Query<(&Input, Placed)>) {
    for (input, (mut body, mut origin, mut velocity)) in &mut couriers {
        for command in &input.commands {
            match *command {
                GameCommand::Place(feet) => place(feet, (&mut body, &mut origin, &mut velocity)),
                GameCommand::Velocity(given) => **velocity = given,
                _ => {}
            }
        }
    }
}

pub fn note_safe_roof(
    (tuning, rules): (Res<BodyTuning>, Res<LevelRules>),
    solids: Solids,
    mut couriers: Query<(&Body, &Mode, &Meters, &mut SafeRoof)>,
) {
    for (body, &mode, meters, mut roof) in &mut couriers {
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
}

pub fn return_from_fall(
    rules: Res<LevelRules>,
    mut couriers: Query<(&PlayerId, &Body, &SafeRoof, &mut Meters)>,
    mut relocations: MessageWriter<Relocate>,
) {
    for (&player, body, roof, mut meters) in &mut couriers {
        if body.feet.y < rules.lost_below {
            meters.glide_power = meters.glide_power.max(roof.glide_power);
            relocations.write(Relocate::to(roof.feet, player));
        }
    }
}

pub fn return_to_checkpoint(
    mut couriers: Query<(&PlayerId, &SpawnSlot, &mut Meters)>,
    mut verdicts: MessageReader<Verdict>,
    mut relocations: MessageWriter<Relocate>,
) {
    for verdict in verdicts.read() {
        if let Verdict::Retry { checkpoint } = *verdict {
            for (&player, slot, mut meters) in &mut couriers {
                *meters = Meters::default();
                relocations.write(Relocate::to(slot.beside(checkpoint).pos, player));
            }
        }
    }
}

/// For a player who is stranded. One who is down must wait for a partner.
pub fn apply_return(
    rules: Res<LevelRules>,
    mut couriers: Couriers<(
        (&PlayerId, &Input, &SpawnSlot, Has<LocalPlayer>),
        (&Mode, &SafeRoof, &mut Meters),
    )>,
    (mut relocations, mut notices): (MessageWriter<Relocate>, MessageWriter<Notice>),
    mut claims: MessageWriter<Claimed>,
) {
    for ((&player, input, slot, is_local), (&mode, roof, mut meters)) in &mut couriers {
        for command in &input.commands {
            let (feet, glide_power) = match command {
                GameCommand::ToCheckpoint => (slot.beside(rules.checkpoint).pos, 1.0),
                GameCommand::ToSafeRoof => (roof.feet, roof.glide_power),
                _ => continue,
            };
            if mode == Mode::Down {
                let words = "You cannot go anywhere while you are down.";
                notices.write_batch(is_local.then(|| Notice(words.into())));
            } else {
                *meters = Meters { glide_power: meters.glide_power.max(glide_power), ..default() };
                relocations.write(Relocate::to(feet, player));
                if *command == GameCommand::ToCheckpoint {
                    claims.write(Claimed { by: player, claim: Claim::Stranded });
                }
            }
        }
    }
}

pub fn relocate(
    mut relocations: MessageReader<Relocate>,
    mut couriers: Couriers<(Placed, &mut Blink, &mut Grips)>,
) {
    for (_, _, mut grips) in &mut couriers {
        grips.has_teleported = false;
    }
    let latest: BTreeMap<_, _> = relocations.read().map(|it| (it.player, *it)).collect();
    for Relocate { player, feet, is_teleport } in latest.into_values() {
        if let Some(((mut body, mut origin, mut velocity), mut blink, mut grips)) =
            couriers.get_mut(player)
        {
            place(feet, (&mut body, &mut origin, &mut velocity));
            (blink.0, grips.has_teleported) = (1.0, is_teleport);
        }
    }
}

fn place(feet: Vec3, (body, origin, velocity): Placed) {
    origin.pos = feet + (origin.pos - body.feet);
    body.feet = feet;
    body.step_lag = 0.0;
    **velocity = Vec3::ZERO;
}
