//! Follows each round to the first thing that it meets, in the world as its shooter saw it.

use bevy::prelude::*;
use parapet_core::{Cause, Damage, Id, Projectile, Solids, Verdict};

use crate::hit_boxes::History;

pub fn trace_projectiles(
    mut projectiles: MessageReader<Projectile>,
    history: Res<History>,
    solids: Solids,
    mut damage: MessageWriter<Damage>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for round in projectiles.read() {
        let Ok((direction, range)) = Dir3::new_and_length(round.travel) else {
            continue;
        };
        let wall = solids.ray(round.from, round.travel);
        let range = wall.map_or(range, |wall| wall.distance);
        let struck = (history.at(round.seen_at).iter())
            .filter(|part| part.owner != Id::from(round.by))
            .filter_map(|part| Some((part, part.distance_along(round.from, direction, range)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((part, distance)) = struck {
            damage.write(Damage {
                target: part.owner,
                cause: Cause::Round,
                zone: part.zone,
                amount: round.damage,
                pos: round.from + direction * distance,
            });
        } else if let Some(wall) = wall {
            verdicts.write(Verdict::Impact {
                pos: round.from + direction * wall.distance,
                normal: wall.normal,
            });
        }
    }
}
