//! A heavy landing, as a blow to whatever stands near it. It spares other players.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    Avatar, Cause, Claim, Claimed, Clock, Damage, Health, Id, PlayerId, Pose, Solids, Zone,
};

use crate::tuning::CombatTuning;

pub fn spread_shockwaves(
    (clock, tuning): (Res<Clock>, Res<CombatTuning>),
    solids: Solids,
    mut claims: MessageReader<Claimed>,
    players: Query<(&Id, &Avatar)>,
    bystanders: Query<(&Id, &Pose, &Health)>,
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
        for (&target, pose, health) in &bystanders {
            let amount = tuning.damage_by_distance.at(pose.pos.distance(pos));
            if amount > 0.0
                && !health.is_down()
                && solids.ray(pos + raised, pose.pos - pos).is_none()
            {
                damage.write(Damage {
                    target,
                    cause: Cause::HeavyLanding,
                    zone: Zone::Torso,
                    amount,
                    pos: pose.pos + raised,
                });
            }
        }
    }
}
