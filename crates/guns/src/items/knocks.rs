//! Sets resting things moving: by a hand, a leg, another item or a round. Whoever does so
//! simulates them from then on.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed},
    courier::{Body, CourierIndex, Couriers, Origin, Velocity},
    damage::{HitBox, HitBoxes, Victim, Zone},
    id::{Id, PlayerId},
    input::{Device, Input, Tracking},
    item::Ownership,
    math::{Pose, Side, horizontal},
    physics::Solids,
    time::Clock,
};

use super::loose::Flight;
use crate::{
    data::{Thing, ThingTuning},
    state::{
        actor::Outbox,
        hands::Hands,
        item::{Motion, Spec},
        resting::{Lying, RestingThings},
    },
};

/// By id, so that each is knocked once, and in the same order in a replay.
type Knocks<'a> = BTreeMap<Id, (Lying<'a>, PlayerId, Vec3)>;

pub fn knock_things(
    (tuning, resting): (Res<ThingTuning>, RestingThings),
    mut couriers: Couriers<(&PlayerId, &Hands, &Body, &Velocity, (&Input, &Tracking, &Origin))>,
    items: Query<(&Ownership, &Pose, &Motion, Option<&Thing>, Has<Flight>)>,
    mut outbox: Outbox,
) {
    let (knock, mut knocks) = (&tuning.knock, Knocks::new());
    let mut add = |by, from: Vec3, reach: f32, push: Vec3, counts: &dyn Fn(&Lying) -> bool| {
        knocks.extend(resting.near(from, reach).filter(counts).map(|it| (it.id, (it, by, push))));
    };
    let is_light = |it: &Lying| !tuning.is_heavy(it.thing);
    for (&by, hands, body, velocity, (input, tracking, origin)) in &mut couriers {
        let stride = horizontal(**velocity);
        if stride.length() > knock.by_leg.0 {
            let is_low =
                |it: &Lying| is_light(it) && it.pose.pos.y < body.feet.y + knock.leg_height.0;
            add(by, body.feet + Vec3::Y * body.radius / 2.0, body.radius, stride, &is_low);
        }
        for side in Side::BOTH {
            let held = hands.item_in(side).and_then(|it| items.get(it).ok());
            let (from, radius) = held
                .map_or((hands[side].pose.pos, knock.by_hand.1.0), |it| tuning.ball(*it.1, it.3));
            let swing = origin.rot * tracking.hands[side].velocity.unwrap_or_default();
            if swing.length() > knock.by_hand.0.0 && input.device == Device::Headset {
                add(by, from, radius, swing + **velocity, &is_light);
            } else if let Some((_, pose, _, Some(thing), _)) =
                held.filter(|_| hands[side].grip.just_closed())
            {
                // Whatever stood on it has lost its floor.
                add(by, from, thing.radius(), Vec3::ZERO, &|it| {
                    it.pose.pos.y > pose.pos.y + thing.half_size.y
                });
            }
        }
    }
    for (ownership, &pose, motion, thing, _) in items.iter().filter(|it| it.4) {
        if let Some(by) = ownership.owner().filter(|_| motion.linear.length() > knock.by_thing.0) {
            let (from, radius) = tuning.ball(pose, thing);
            let ahead = motion.linear * 2.0 * Clock::TICK as f32;
            add(by, from + ahead, radius + ahead.length(), Vec3::ZERO, &|_| true);
        }
    }
    for (lying, by, push) in knocks.into_values() {
        let share = tuning.throw_by_mass.at(lying.thing.mass.0);
        lying.disturb(tumbling(push * share, &tuning), &mut outbox.of(by));
    }
}

fn tumbling(push: Vec3, tuning: &ThingTuning) -> Motion {
    Motion {
        linear: push + Vec3::Y * push.length() * tuning.knock.lift.0,
        angular: Vec3::Y.cross(push),
    }
}

/// Things that touch come to rest together, or one would lose the body that holds the other up.
pub fn rest_together(mut flights: Query<(&Pose, &Thing, &mut Flight)>) {
    let mut pairs = flights.iter_combinations_mut();
    while let Some([(&pose, thing, mut flight), (&other_pose, other, mut others)]) =
        pairs.fetch_next()
    {
        if (pose * thing.centre).distance(other_pose * other.centre)
            < thing.radius() + other.radius()
        {
            let least = flight.still_for.min(others.still_for);
            (flight.still_for, others.still_for) = (least, least);
        }
    }
}

/// A round goes on through a thing, so nothing small is cover.
pub fn shoot_things(
    (tuning, boxes, couriers): (Res<ThingTuning>, Res<HitBoxes>, Res<CourierIndex>),
    (solids, resting): (Solids, RestingThings),
    guns: Query<(&Id, &Spec)>,
    flying: Query<(Entity, &Id, &Pose, &Thing), With<Flight>>,
    mut params: ParamSet<(MessageReader<Claimed>, Outbox)>,
) {
    let shot = |it: &Claimed| match it.claim {
        Claim::Shot { gun, from, dir, .. } if couriers.contains(it.by) => {
            Some((it.by, from, dir * guns.iter().find(|it| *it.0 == gun)?.1.range.0))
        }
        _ => None,
    };
    let (shots, mut knocks): (Vec<_>, _) =
        (params.p0().read().filter_map(shot).collect(), Knocks::new());
    for (by, from, travel) in shots {
        let wall = solids.opaque_ray(from, travel).map(|it| it.distance);
        let body = boxes
            .first(from, travel, 0.0, |it| matches!(it.victim, Victim::Guard | Victim::Target));
        let travel = travel
            .clamp_length_max(wall.into_iter().chain(body.map(|it| it.1)).fold(f32::MAX, f32::min));
        let in_air = flying.iter().map(|(entity, &id, &pose, thing)| Lying {
            entity,
            id,
            pose,
            thing,
            record: None,
        });
        let in_air = in_air.filter(|it| it.thing.breaks_at.is_some());
        for it in resting.dormant.along(from, travel, 0.0).chain(resting.awake()).chain(in_air) {
            let (pose, size) = (it.bounds().pose, 2.0 * it.thing.half_size);
            let part =
                HitBox { owner: it.id, victim: Victim::Target, zone: Zone::Torso, pose, size };
            if part.distance_along(from, travel, 0.0).is_some() {
                knocks.insert(it.id, (it, by, travel.normalize_or_zero()));
            }
        }
    }
    for (lying, by, way) in knocks.into_values() {
        let (mut outbox, (push, fastest)) = (params.p1(), tuning.knock.by_round);
        match lying.thing.breaks_at {
            Some(_) => lying.shatter(&mut outbox.of(by)),
            None => lying.disturb(
                tumbling(way * (push.0 / lying.thing.mass.0).min(fastest.0), &tuning),
                &mut outbox.of(by),
            ),
        }
    }
}
