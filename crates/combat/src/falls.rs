//! What a hard landing does: to whoever fell, or at heavy mass, to whatever stands near.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed},
    avatar::Avatar,
    damage::{Cause, Damage, Fell, Health, HitBoxes, Hull, Zone},
    id::{Id, PlayerId},
    math::{Pose, horizontal},
    physics::Solids,
    time::Clock,
};

use crate::tuning::CombatTuning;

pub fn validate_falls(
    mut claims: MessageReader<Claimed>,
    players: Query<(&Id, &Avatar)>,
    mut falls: MessageWriter<Fell>,
) {
    for &Claimed { by, ref claim } in claims.read() {
        if let Claim::Fall { speed, is_rolled } = *claim
            && speed.is_finite()
            && let Some((&who, avatar)) = players.iter().find(|(id, _)| **id == by.into())
        {
            falls.write(Fell { who, pos: avatar.feet, speed, is_rolled });
        }
    }
}

pub fn apply_fall_damage(
    tuning: Res<CombatTuning>,
    mut falls: MessageReader<Fell>,
    mut damage: MessageWriter<Damage>,
) {
    for &Fell { who: target, pos, speed, is_rolled } in falls.read() {
        let share = if is_rolled { tuning.fall.rolled.0 } else { 1.0 };
        let amount = tuning.fall.damage_by_speed.at(speed) * share;
        if amount > 0.0 {
            let (cause, zone) = (Cause::Fall, Zone::Foot);
            damage.write(Damage { target, cause, zone, amount, pos, dir: Vec3::NEG_Y });
        }
    }
}

/// It spares other players.
pub fn spread_shockwaves(
    (clock, tuning, boxes): (Res<Clock>, Res<CombatTuning>, Res<HitBoxes>),
    solids: Solids,
    mut claims: MessageReader<Claimed>,
    players: Query<(&Id, &Avatar)>,
    bystanders: Query<(&Id, &Pose, &Health, Has<Hull>)>,
    mut damage: MessageWriter<Damage>,
    mut last_landings: Local<BTreeMap<PlayerId, f64>>,
) {
    let tuning = &tuning.heavy_landing;
    last_landings.retain(|_, then| clock.time - *then < tuning.least_interval.0.into());
    for &Claimed { by, ref claim } in claims.read() {
        let Claim::HeavyLanding { pos } = *claim else {
            continue;
        };
        let is_there = players.iter().any(|(id, avatar)| {
            id.maker() == by && avatar.feet.distance(pos) <= tuning.reach_slack.0
        });
        if !is_there || last_landings.insert(by, clock.time).is_some() {
            continue;
        }
        let raised = Vec3::Y * tuning.height.0;
        for (&target, pose, _, is_hull) in
            bystanders.iter().sort::<&Id>().filter(|it| !it.2.is_down())
        {
            // A pane may be wide, and its middle far from the blow.
            let hull = is_hull.then(|| boxes.iter().find(|part| part.owner == target)).flatten();
            let near = hull.map_or(pose.pos, |hull| hull.nearest_point(pos));
            let amount = tuning.damage_by_distance.at(near.distance(pos));
            if amount > 0.0 && solids.opaque_ray(pos + raised, near - pos).is_none() {
                damage.write(Damage {
                    target,
                    cause: Cause::HeavyLanding,
                    zone: Zone::Torso,
                    amount,
                    pos: near + raised,
                    dir: horizontal(near - pos).normalize_or_zero(),
                });
            }
        }
    }
}
