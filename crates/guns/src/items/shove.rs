//! A body that walks into a heavy thing shoves it along, and is slowed by it.

use bevy::prelude::*;
use bevy_rapier3d::prelude as rapier;
use parapet_core::{
    courier::{Body, Couriers, Velocity},
    cue::{Cue, CueKind},
    grip::Grips,
    id::{Id, PlayerId},
    item::Ownership,
    math::{Pose, horizontal},
    physics::SolidBox,
    time::Clock,
};

use super::loose::HasBody;
use crate::{
    data::{Thing, ThingTuning},
    state::{actor::Outbox, item::Motion, resting::RestingThings},
};

pub fn shove_heavy_things(
    (clock, tuning, resting): (Res<Clock>, Res<ThingTuning>, RestingThings),
    mut couriers: Couriers<(&PlayerId, &Body, &Velocity, &mut Grips)>,
    moving: Query<(&Id, &Ownership, &Pose, &Thing, &HasBody)>,
    mut bodies: Query<&mut rapier::Velocity>,
    mut outbox: Outbox,
) {
    for (&by, body, velocity, mut grips) in &mut couriers {
        let shins = body.feet + Vec3::Y * body.radius / 2.0;
        let (factor, ahead) = tuning.knock.shove;
        // The velocity that it needs, which is zero until they touch.
        let shove = |thing: &Thing, bounds: SolidBox| {
            let (way, gap) = (
                horizontal(bounds.pose.pos - shins).try_normalize()?,
                bounds.distance_to(shins) - body.radius,
            );
            let speed = velocity.dot(way).min(tuning.speed_by_mass.at(thing.mass.0));
            let is_in_way =
                tuning.is_heavy(thing) && gap < ahead.0 && speed > tuning.knock.by_thing.0;
            is_in_way.then(|| way * speed * factor.0 * f32::from(gap < 0.0))
        };
        for lying in resting.near(shins, body.radius) {
            if let Some(linear) = shove(lying.thing, lying.bounds()) {
                lying.disturb(Motion { linear, ..default() }, &mut outbox.of(by));
            }
        }
        for (_, ownership, &pose, thing, has_body) in moving.iter().sort::<&Id>() {
            if *ownership == Ownership::Loose(by)
                && let Some(wanted) = shove(thing, thing.bounds(pose))
                && let Ok(mut motion) = bodies.get_mut(has_body.body())
            {
                let way = wanted.normalize_or_zero();
                let shortfall = (wanted - motion.linear).dot(way);
                motion.linear += way * shortfall.max(0.0);
                grips.slow_to(tuning.speed_by_mass.at(thing.mass.0));
                if clock.has_beat(tuning.drag.scrape_every.0 / tuning.drag.top_speed.0) {
                    outbox.of(by).cue(Cue::at(CueKind::Scrape, pose.pos));
                }
            }
        }
    }
}
