//! Brings a player who has been left behind to a partner, behind a fade.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Mode},
    courier::{Couriers, LocalPlayer, Relocate},
    cue::Cue,
    id::{Id, PlayerId},
    input::{GameCommand, Input},
    notice::Notice,
    physics::Solids,
};

use crate::tuning::{RegroupTuning, TeamTuning};

pub fn regroup(
    tuning: Res<TeamTuning>,
    solids: Solids,
    mut couriers: Couriers<(&PlayerId, &Input, &Avatar, Has<LocalPlayer>)>,
    players: Query<(&Id, &Avatar)>,
    mut relocations: MessageWriter<Relocate>,
    (mut notices, mut cues): (MessageWriter<Notice>, MessageWriter<Cue>),
) {
    for (&player, input, me, is_local) in &mut couriers {
        for command in &input.commands {
            let GameCommand::Regroup(wanted) = *command else {
                continue;
            };
            let partner = players.iter().find(|(id, _)| id.maker() == wanted).map(|it| it.1);
            match destination(me, partner, &solids, &tuning.regroup) {
                Ok(feet) => _ = relocations.write(Relocate::to(feet, player)),
                Err((why, words)) => {
                    notices.write_batch(is_local.then(|| Notice(words.into())));
                    cues.write(Cue::refused(why, me.head.pos).by(player).felt_by_both());
                }
            }
        }
    }
}

/// A refusal has its cause, and the same in words.
fn destination(
    me: &Avatar,
    partner: Option<&Avatar>,
    solids: &Solids,
    tuning: &RegroupTuning,
) -> Result<Vec3, (&'static str, &'static str)> {
    let is_near = |partner: &Avatar| {
        partner.feet.distance(me.feet) < tuning.least_distance.0
            && solids.is_in_sight(me.head.pos, partner.harness(), 0.0)
    };
    match partner {
        _ if me.moves.mode == Mode::Down => {
            Err(("down", "You cannot go anywhere while you are down."))
        }
        Some(partner) if is_near(partner) => Err(("already_near", "You are with them already.")),
        Some(partner) if matches!(partner.moves.mode, Mode::Ground | Mode::Down) => {
            Ok(place_beside(partner, solids, tuning))
        }
        _ => Err(("partner_not_standing", "Wait until they are standing on something.")),
    }
}

/// Behind them or to a side, out of their line of fire. Failing that, where they stand.
fn place_beside(partner: &Avatar, solids: &Solids, tuning: &RegroupTuning) -> Vec3 {
    let (up, turn) = (Vec3::Y * tuning.step.0, Quat::from_rotation_y(partner.heading));
    let mut places = [Vec3::Z, Vec3::X, Vec3::NEG_X].into_iter().filter_map(|way| {
        let aside = turn * way * tuning.beside.0;
        let is_clear = [partner.feet + up, partner.head.pos]
            .iter()
            .all(|&from| solids.ray(from, 1.5 * aside).is_none());
        let floor = solids.ray(partner.feet + aside + up, -2.0 * up).filter(|_| is_clear)?;
        Some(partner.feet + aside + up - Vec3::Y * floor.distance)
    });
    places.next().unwrap_or(partner.feet)
}
