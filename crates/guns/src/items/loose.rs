//! Dropped and thrown things. Each has a rigid body of its own for as long as it moves.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{self as rapier, Collider};
use parapet_core::{
    authority::{Claim, Claimed},
    courier::{CourierIndex, Couriers, SafeRoof},
    cue::{Cue, CueKind},
    id::{Id, PlayerId},
    item::{ItemKind, Ownership, Reserve},
    level::LevelRules,
    math::Pose,
    physics::{DynamicBody, Solids, loose_groups},
    time::Clock,
};

use super::casing::Casing;
use crate::{
    data::{HandsTuning, Thing},
    state::{
        actor::Outbox,
        ease::Ease,
        gun::Gun,
        hands::Belt,
        item::{Items, Motion, Spec},
        resting::Lying,
    },
};

/// It is sparse, as [`DynamicBody`] asks.
#[derive(Component)]
#[component(storage = "SparseSet")]
#[relationship(relationship_target = HasBody)]
pub struct BodyOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = BodyOf, linked_spawn)]
pub struct HasBody(Entity);

impl HasBody {
    pub(super) fn body(&self) -> Entity {
        self.0
    }
}

/// What the body did in the world's last tick.
#[derive(Component)]
pub struct Flight {
    from: Pose,
    to: Pose,
    /// The sharpest change in velocity that has not been heard yet.
    pub(super) knock: f32,
    pub(super) still_for: f32,
    /// Where and when it last got anywhere.
    last_moved: (Vec3, f64),
    /// The last guard, target or pane that it hit.
    pub(super) struck: Option<Id>,
}

pub fn read_bodies(
    bodies: Query<(&BodyOf, &Transform, &rapier::Velocity)>,
    mut things: Query<(&mut Flight, &mut Motion)>,
) {
    for (BodyOf(thing), transform, velocity) in &bodies {
        if let Ok((mut flight, mut motion)) = things.get_mut(*thing) {
            flight.from = std::mem::replace(&mut flight.to, transform.into());
            flight.knock = flight.knock.max(motion.linear.distance(velocity.linear));
            (motion.linear, motion.angular) = (velocity.linear, velocity.angular);
        }
    }
}

pub fn draw_between_ticks(clock: Res<Clock>, mut things: Query<(&Flight, &mut Pose)>) {
    for (flight, mut pose) in &mut things {
        *pose = flight.from.lerp(flight.to, clock.tick_fraction());
    }
}

pub fn settle_or_clatter(
    clock: Res<Clock>,
    tuning: Res<HandsTuning>,
    mut things: Query<(
        &mut Flight,
        &mut Motion,
        (&Pose, Option<&Thing>),
        AnyOf<((&Id, &mut Ownership), &mut Casing)>,
    )>,
    couriers: Res<CourierIndex>,
    (mut claims, mut cues): (MessageWriter<Claimed>, MessageWriter<Cue>),
) {
    let tuning = &tuning.loose;
    for (mut flight, mut motion, (&pose, thing), (item, casing)) in &mut things {
        let owner = item.as_ref().and_then(|it| it.1.owner()).filter(|&it| couriers.contains(it));
        if std::mem::take(&mut flight.knock) > tuning.clatter_speed.0 {
            let kind = if item.is_some() { CueKind::Clatter } else { CueKind::Casing };
            let kind = thing.map_or(kind, |it| it.material.knock());
            cues.write(Cue { by: owner, ..Cue::at(kind, pose.pos) });
        }
        let is_still = motion.linear.length() < tuning.still_speed.0
            && motion.angular.length() < tuning.still_spin.0.to_radians();
        flight.still_for = if is_still { flight.still_for + clock.dt } else { 0.0 };
        let (within, after) = tuning.stuck;
        if pose.pos.distance(flight.last_moved.0) > within.0 {
            flight.last_moved = (pose.pos, clock.time);
        }
        let is_stuck = clock.time - flight.last_moved.1 > after.0.into();
        if flight.still_for < tuning.still_time.0 && !is_stuck {
            continue;
        }
        if let Some(mut casing) = casing {
            casing.is_resting = true;
        }
        if let Some((&item, mut ownership)) = item
            && let Some(by) = owner.filter(|_| ownership.is_free())
        {
            *ownership = Ownership::Resting;
            *motion = Motion::default();
            claims.write(Claimed { by, claim: Claim::Rest { item, pose } });
        }
    }
}

/// A gun that falls out of the level comes back to its holster, ammunition to the pouch, and a
/// thing that is needed to the last safe roof. Any other thing is gone.
pub fn recover_lost(
    rules: Res<LevelRules>,
    mut items: Items,
    guns: Query<&Gun>,
    mut couriers: Couriers<(&PlayerId, &mut Belt, &mut Reserve, &SafeRoof)>,
    mut outbox: Outbox,
) {
    for (&player, mut belt, mut reserve, roof) in &mut couriers {
        let mut actor = outbox.of(player);
        for mut item in &mut items {
            if *item.ownership != Ownership::Loose(actor.player)
                || item.pose.pos.y >= rules.lost_below
            {
                continue;
            }
            let own = guns.get(item.entity).map(|gun| gun.holster);
            let mut slots = own.into_iter().chain(0..belt.holsters.len());
            if let Some(gun) = item.kind.ammunition_for() {
                reserve.add(gun, **item.rounds);
                actor.claim(Claim::Stow { item: *item.id });
                actor.commands.entity(item.entity).despawn();
            } else if let Some(slot) =
                slots.find(|&slot| item.kind.is_gun() && belt.holsters[slot].item.is_none())
            {
                let holster = &mut belt.holsters[slot];
                holster.item = Some(item.entity);
                *item.pose = holster.pose;
                *item.ease = Ease::default();
                *item.ownership = actor.carried();
                actor.claim(Claim::Take { item: *item.id });
                actor.cue(Cue::at(CueKind::Holster, holster.pose.pos));
            } else if let Some(thing) = item.thing.filter(|it| it.recovery.is_none()) {
                Lying { entity: item.entity, id: *item.id, pose: *item.pose, thing, record: None }
                    .remove(&mut actor);
            } else {
                *item.pose = Pose::at(roof.feet + Vec3::Y);
                *item.motion = Motion::default();
                actor.commands.entity(item.entity).despawn_related::<HasBody>().remove::<Flight>();
            }
        }
    }
}

/// Gives a body to whatever this machine has to simulate, and takes it from the rest.
pub fn match_bodies(
    mut commands: Commands,
    clock: Res<Clock>,
    couriers: Res<CourierIndex>,
    tuning: Res<HandsTuning>,
    solids: Solids,
    things: Query<(
        Entity,
        &Pose,
        &Motion,
        Has<Flight>,
        AnyOf<((&Id, &Ownership, &ItemKind, (Option<&Spec>, Option<&Thing>)), &Casing)>,
    )>,
) {
    let tuning = &tuning.loose;
    let is_falling_here =
        |it: Ownership| matches!(it, Ownership::Loose(by) if couriers.contains(by));
    let changing = things.iter().filter(|(.., has_body, (item, casing))| {
        *has_body
            != (casing.is_some_and(|it| !it.is_resting)
                || item.is_some_and(|it| is_falling_here(*it.1)))
    });
    let mut changing: Vec<_> = changing.collect();
    changing.sort_by_key(|(.., (item, _))| item.map(|it| it.0));
    for (thing, &pose, motion, has_body, (item, _)) in changing {
        if has_body {
            commands.entity(thing).despawn_related::<HasBody>().remove::<Flight>();
            continue;
        }
        let (shape, mass) = match item {
            Some((.., ItemKind::Gun(_), (Some(spec), _))) => (spec.gun_shape.clone(), spec.mass),
            Some((.., ItemKind::Magazine(_), (Some(spec), _))) => {
                (spec.magazine_shape.clone(), tuning.magazine_mass)
            }
            Some((.., (_, Some(thing)))) => (thing.shape.clone(), thing.mass),
            _ => {
                let half = tuning.round_size.0.abs() / 2.0;
                (Collider::cuboid(half.x, half.y, half.z), tuning.round_mass)
            }
        };
        // Ticks are drawn a little late. The body starts that much ahead, so that the thing
        // leaves the hand with no stutter.
        let tick_travel = motion.linear * Clock::TICK as f32;
        let lead = tick_travel * (1.0 - clock.tick_fraction());
        let lead = if solids.ray(pose.pos, 2.0 * lead).is_some() { Vec3::ZERO } else { lead };
        let to = Pose::at(lead) * pose;
        let from = Pose::at(-tick_travel * clock.tick_fraction()) * pose;
        commands.entity(thing).insert(Flight {
            from,
            to,
            knock: 0.0,
            still_for: 0.0,
            last_moved: (pose.pos, clock.time),
            struck: None,
        });
        let body = DynamicBody {
            velocity: rapier::Velocity { linear: motion.linear, angular: motion.angular },
            mass: rapier::ColliderMassProperties::Mass(mass.0),
            friction: rapier::Friction::coefficient(tuning.friction.0),
            restitution: rapier::Restitution::coefficient(tuning.bounce.0),
            damping: rapier::Damping {
                linear_damping: 0.0,
                angular_damping: tuning.spin_damping.0,
            },
            ..DynamicBody::new(to, shape, loose_groups())
        };
        commands.spawn((BodyOf(thing), body));
    }
}
