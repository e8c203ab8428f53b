//! Brings a player who has been left behind to a partner, behind a fade.

use bevy::prelude::*;
use parapet_core::{Avatar, Cue, Id, LocalPlayer, Mode, Notice, PlayerId, Relocate, Solids};

use crate::tuning::{RegroupTuning, TeamTuning};

/// The local player asks to join this partner.
#[derive(Message)]
pub struct Regroup(pub PlayerId);

pub fn regroup(
    tuning: Res<TeamTuning>,
    solids: Solids,
    mut requests: MessageReader<Regroup>,
    me: Single<&Avatar, With<LocalPlayer>>,
    partners: Query<(&Id, &Avatar), Without<LocalPlayer>>,
    mut relocations: MessageWriter<Relocate>,
    (mut notices, mut cues): (MessageWriter<Notice>, MessageWriter<Cue>),
) {
    let Some(&Regroup(wanted)) = requests.read().last() else {
        return;
    };
    let tuning = &tuning.regroup;
    let is_near = |partner: &Avatar| {
        partner.feet.distance(me.feet) < tuning.least_distance.0
            && solids.is_in_sight(me.head.pos, partner.harness(), 0.0)
    };
    let (why, words) = match partners.iter().find(|(id, _)| id.maker() == wanted) {
        _ if me.moves.mode == Mode::Down => ("down", "You cannot go anywhere while you are down."),
        Some((_, partner)) if is_near(partner) => ("already_near", "You are with them already."),
        Some((_, partner)) if matches!(partner.moves.mode, Mode::Ground | Mode::Down) => {
            relocations.write(Relocate(place_beside(partner, &solids, tuning)));
            return;
        }
        _ => ("partner_not_standing", "Wait until they are standing on something."),
    };
    notices.write(Notice(words.into()));
    cues.write(Cue::refused(why, me.head.pos).felt_by_both());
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
