//! What a flying item does to whatever it meets, and what breaks a thing.

use bevy::prelude::*;
use bevy_rapier3d::prelude as rapier;
use parapet_core::{
    authority::{Claim, Claimed},
    courier::Couriers,
    damage::{HitBoxes, Victim},
    id::{Id, PlayerId},
    item::Ownership,
    math::{Pose, Side},
    physics::Solids,
    time::Clock,
};

use super::loose::{Flight, HasBody};
use crate::{
    data::{Thing, ThingTuning},
    state::{actor::Outbox, hands::Hands, item::Motion, resting::Lying},
};

/// A body is ahead of where it is drawn, and a pane must break before it gets there.
const TICKS_AHEAD: f32 = 3.0;

/// Guards and targets have no colliders, so a flight is tested against their hit boxes.
pub fn strike_bodies(
    (clock, tuning, boxes): (Res<Clock>, Res<ThingTuning>, Res<HitBoxes>),
    solids: Solids,
    mut flights: Query<(&Id, &Ownership, &Pose, &Motion, Option<&Thing>, &mut Flight, &HasBody)>,
    mut bodies: Query<&mut rapier::Velocity>,
    mut outbox: Outbox,
) {
    let tuning = &tuning.strike;
    for (&item, ownership, &pose, motion, thing, mut flight, body) in
        flights.iter_mut().sort::<&Id>()
    {
        let (Ownership::Loose(by), velocity) = (*ownership, motion.linear) else {
            continue;
        };
        if velocity.length() < tuning.slowest.0 {
            continue;
        }
        let from = pose * thing.map_or(Vec3::ZERO, |it| it.centre);
        let travel = velocity * (TICKS_AHEAD * Clock::TICK as f32).max(clock.dt);
        let margin = thing.map_or(0.0, |it| it.half_size.min_element()).max(tuning.margin.0);
        let met = boxes.first(from, travel, margin, |part| {
            part.victim != Victim::Player && Some(part.owner) != flight.struck
        });
        let Some((part, distance)) =
            met.filter(|it| solids.opaque_ray(from, travel.clamp_length_max(it.1)).is_none())
        else {
            continue;
        };
        flight.struck = Some(part.owner);
        let pos = part.nearest_point(from + travel.clamp_length_max(distance));
        let (target, zone, seen_at) = (part.owner, part.zone, clock.time_drawn());
        outbox.of(by).claim(Claim::Strike { item, target, zone, pos, velocity, seen_at });
        if let Some(mut body) =
            bodies.get_mut(body.body()).ok().filter(|_| part.victim != Victim::Glass)
        {
            body.linear = -velocity * tuning.rebound.0;
        }
    }
}

pub fn break_on_impact(
    flights: Query<(Entity, &Id, &Ownership, &Pose, &Thing, &Flight)>,
    mut outbox: Outbox,
) {
    for (entity, &id, ownership, &pose, thing, flight) in flights.iter().sort::<&Id>() {
        if let Ownership::Loose(by) = *ownership
            && thing.breaks_at.is_some_and(|it| flight.knock > it.0)
        {
            Lying { entity, id, pose, thing, record: None }.shatter(&mut outbox.of(by));
        }
    }
}

/// A blow with a bottle breaks it.
pub fn break_in_hand(
    mut params: ParamSet<(MessageReader<Claimed>, Outbox)>,
    couriers: Couriers<&Hands>,
    things: Query<(&Id, &Pose, &Thing)>,
) {
    let blow = |it: &Claimed| {
        if let Claim::Blow { pos, .. } = it.claim { Some((it.by, pos)) } else { None }
    };
    let blows: Vec<(PlayerId, Vec3)> = params.p0().read().filter_map(blow).collect();
    for (by, pos) in blows {
        let nearer = |hands: &Hands| {
            let [left, right] = Side::BOTH.map(|side| hands[side].pose.pos.distance(pos));
            hands.item_in(if left < right { Side::Left } else { Side::Right })
        };
        if let Some(entity) = couriers.get(by).and_then(nearer)
            && let Ok((&id, &pose, thing)) = things.get(entity)
            && thing.breaks_at.is_some()
        {
            Lying { entity, id, pose, thing, record: None }.shatter(&mut params.p1().of(by));
        }
    }
}
