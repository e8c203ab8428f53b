//! Judges a player's blows, and what they throw. A blow from behind is a silent takedown.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed},
    avatar::{Avatar, Skeleton},
    damage::{Blow, Cause, Damage, Health, ThrownHit, Victim},
    guard::{Alert, Guard},
    id::{Id, PlayerId},
    math::horizontal,
    time::Clock,
};

use crate::{hit_boxes::HitBoxHistory, tuning::CombatTuning};

pub fn validate_blows(
    (clock, tuning, history): (Res<Clock>, Res<CombatTuning>, Res<HitBoxHistory>),
    mut claims: MessageReader<Claimed>,
    players: Query<(&Id, &Avatar, &Health)>,
    guards: Query<(&Id, &Guard, &Health), With<Skeleton>>,
    mut damage: MessageWriter<Damage>,
    mut last_blows: Local<BTreeMap<(PlayerId, Id), f64>>,
) {
    let blow = &tuning.blow;
    last_blows.retain(|_, then| clock.time - *then < blow.least_interval.0.into());
    for &Claimed { by, ref claim } in claims.read() {
        let Claim::Blow { with, target, zone, pos, velocity, seen_at } = *claim else {
            continue;
        };
        let is_striker =
            |(id, _, health): &(&Id, _, &Health)| **id == by.into() && !health.is_down();
        let Some((_, striker, _)) = players.iter().find(is_striker) else {
            continue;
        };
        let reach = if with == Blow::Body { tuning.heavy_landing.reach_slack } else { blow.reach };
        let is_possible = pos.distance(striker.head.pos) <= reach.0
            && velocity.is_finite()
            && history.at(seen_at).iter().any(|part| {
                part.owner == target
                    && part.victim != Victim::Player
                    && (with != Blow::Body || part.victim == Victim::Glass)
                    && part.distance_to(pos) <= tuning.shooters_margin.0
            });
        if !is_possible || last_blows.insert((by, target), clock.time).is_some() {
            continue;
        }
        let unwary = guards.iter().find(|(id, guard, _)| {
            let way = Quat::from_rotation_y(-guard.heading) * horizontal(guard.pos - striker.feet);
            **id == target && guard.alert != Alert::Fighting && tuning.flanking.is_from_behind(way)
        });
        let by_speed = blow.damage_by_speed.at(velocity.length());
        let (cause, amount) = match (unwary, with) {
            (Some((_, _, health)), _) => (Cause::Takedown, health.full),
            (None, Blow::Fist) => (Cause::Blow, by_speed),
            (None, Blow::Gun) => (Cause::Blow, by_speed * blow.with_gun.0),
            (None, Blow::Body) => (Cause::Blow, tuning.glass.health.0),
        };
        let dir = velocity.try_normalize().unwrap_or(striker.head.forward());
        damage.write(Damage { target, cause, zone, amount, pos, dir });
    }
}

pub fn validate_throws(
    (clock, tuning, history): (Res<Clock>, Res<CombatTuning>, Res<HitBoxHistory>),
    mut hits: MessageReader<ThrownHit>,
    mut damage: MessageWriter<Damage>,
    mut last_hits: Local<BTreeMap<(Id, Id), f64>>,
) {
    last_hits.retain(|_, then| clock.time - *then < tuning.blow.least_interval.0.into());
    for &ThrownHit { by, target, zone, pos, velocity, kilograms, seen_at } in hits.read() {
        let is_possible = history.at(seen_at).iter().any(|part| {
            part.owner == target
                && part.victim != Victim::Player
                && part.distance_to(pos) <= tuning.shooters_margin.0
        });
        if let Some(dir) = velocity.try_normalize().filter(|_| is_possible)
            && last_hits.insert((by, target), clock.time).is_none()
        {
            let amount = tuning.damage_by_momentum.at(kilograms * velocity.length());
            damage.write(Damage { target, cause: Cause::Blow, zone, amount, pos, dir });
        }
    }
}
