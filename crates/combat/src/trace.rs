//! Follows each round to the first thing that stops it, in the world as its shooter saw it.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Socket},
    damage::{Cause, Damage, FriendlyFire, HitBox, Projectile, Sedation, Victim, Zone},
    guard::{Alert, Guard},
    id::Id,
    physics::Solids,
};

use crate::{hit_boxes::HitBoxHistory, tuning::CombatTuning};

pub fn trace_projectiles(
    mut projectiles: MessageReader<Projectile>,
    (history, tuning, friendly_fire): (Res<HitBoxHistory>, Res<CombatTuning>, Res<FriendlyFire>),
    (solids, players): (Solids, Query<(&Id, &Avatar)>),
    guards: Query<(&Id, &Guard)>,
    (mut damage, mut darts): (MessageWriter<Damage>, MessageWriter<Sedation>),
    mut verdicts: MessageWriter<Verdict>,
) {
    for round in projectiles.read() {
        let (from, (dir, range)) = (round.from, round.travel.normalize_and_length());
        let wall = solids.opaque_ray(from, round.travel);
        let range = wall.map_or(range, |wall| wall.distance);
        let (boxes, is_players) = (history.at(round.seen_at), round.by.is_player());
        // A guard who is held is a shield against its own side, and no hindrance to its holder.
        let shields: Vec<_> =
            guards.iter().filter(|it| it.1.alert == Alert::Held).map(|it| *it.0).collect();
        let is_own = |guard| {
            players
                .iter()
                .any(|(&id, it)| id == round.by && it.hand_on(guard, Socket::Neck).is_some())
        };
        let stops_it = |part: &HitBox| match part.victim {
            Victim::Player => part.owner != round.by && (!is_players || friendly_fire.0),
            Victim::Guard if shields.contains(&part.owner) => !is_own(part.owner),
            Victim::Guard | Victim::Target | Victim::Device => is_players,
            Victim::Glass => false,
        };
        let exact = boxes.first(from, dir * range, 0.0, stops_it);
        // Two machines never pose a body quite alike, so a near thing goes the shooter's way.
        let granted = round.saw_hit.and_then(|(target, zone)| {
            let is_target = |part: &HitBox| part.owner == target && stops_it(part);
            let on = |margin| boxes.first(from, dir * range, margin, is_target);
            let (_, distance) = on(0.0).or_else(|| on(tuning.shooters_margin.0))?;
            let is_shielded = exact
                .is_some_and(|(part, nearer)| part.victim == Victim::Player && nearer < distance);
            (!is_shielded).then_some((target, zone, distance))
        });
        let struck = granted.or(exact.map(|(part, distance)| (part.owner, part.zone, distance)));
        let flown = struck.map_or(range, |(_, _, distance)| distance);
        let panes = boxes.iter().filter(|part| part.victim == Victim::Glass).filter_map(|pane| {
            Some((pane.owner, pane.zone, pane.distance_along(from, dir * flown, 0.0)?))
        });
        for (target, zone, distance) in panes.chain(struck) {
            let (amount, pos) = (round.damage, from + dir * distance);
            let cause = if round.sedates_in.is_some() { Cause::Dart } else { Cause::Round };
            damage.write(Damage { target, cause, zone, amount, pos, dir });
            let seconds = round.sedates_in.filter(|_| zone != Zone::Shield);
            darts.write_batch(seconds.map(|seconds| Sedation { target, seconds }));
        }
        let end = from + dir * flown;
        if !is_players {
            verdicts.write(Verdict::GuardFired { guard: round.by, to: end });
        } else if let (None, Some(wall)) = (struck, wall) {
            verdicts.write(Verdict::Impact { pos: end, normal: wall.normal });
        }
    }
}
