//! Sets the world as a timeline has it at some moment.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_city::spawn_level;
use parapet_core::{
    avatar::Avatar,
    courier::{Origin, Party, SpawnSlot, Velocity},
    damage::Health,
    data::{DataError, Files},
    frame::{Frame, advance},
    guard::{Alert, Guard, GuardPlacement},
    id::Id,
    item::{GunParts, ItemKind},
    level::{Broken, Dormant, PlacedThings},
    math::Pose,
    schedule::{Authority, KeyframePlayback},
    security::{AlarmSystem, Power},
    time::Clock,
};
use parapet_guns::{ItemSpawner, Rounds};

use crate::{
    keyframe::{EntityKind, EntityState},
    playback::SETTLING,
    timeline::Timeline,
};

/// A guard whose fall a seek has passed over takes this many times [`SETTLING`] to come to lie.
const SETTLINGS_IN_FALL: usize = 10;

/// The index of the first keyframe of the level that is in the world.
#[derive(Resource, PartialEq)]
struct Restored(usize);

/// The game does not go on afterward. `seconds` is how long bodies have to come to their poses.
pub fn restore(
    world: &mut World,
    timeline: &Timeline,
    time: f64,
    seconds: f64,
) -> Result<(), DataError> {
    let Some(span) = timeline.span_at(time) else {
        return Ok(());
    };
    if world.get_resource::<Restored>() != Some(&Restored(span.first)) {
        let level = span.level.parse(world.resource::<Files>())?;
        world.remove_resource::<Authority>();
        world.insert_resource(KeyframePlayback);
        world.insert_resource(Restored(span.first));
        let party = Party::leave_level(world);
        spawn_level(world, level);
        party.local_player_as(span.player, SpawnSlot(0)).enter_level(world);
        pose_bodies(world, 0.0);
    }
    let were_down = fallen_guards(world);
    let mut things = timeline.states_at(time);
    let mut present =
        world.query::<(Entity, &Id, Has<Avatar>, (Has<ItemKind>, Has<Broken>, Has<Dormant>))>();
    let mut kept = BTreeSet::new();
    for (entity, id, is_player, (is_item, is_broken, is_dormant)) in
        present.iter(world).map(|it| (it.0, *it.1, it.2, it.3)).collect::<Vec<_>>()
    {
        // A thing may have been woken, broken or neither, on either side of a seek.
        let is_as_it_was = match things.get(&id).map(|it| &it.body) {
            Some(EntityKind::Item(..)) => is_item,
            Some(EntityKind::Broken) => is_broken,
            Some(_) => true,
            // A reinforcement has yet to come, or has gone with a retry.
            None if world.resource::<AlarmSystem>().has_reinforcement(id) => false,
            None => !(is_item || is_broken || is_player && id != span.player.into()),
        };
        if !is_as_it_was {
            world.despawn(entity);
        } else if let Some(state) = things.remove(&id) {
            set(world.entity_mut(entity), state);
            kept.insert(id);
        } else if is_dormant {
            kept.insert(id);
        }
    }
    let placed = world.resource::<PlacedThings>().all().iter().map(|it| &it.record);
    let missing = placed.filter(|it| !kept.contains(&it.id) && !things.contains_key(&it.id));
    let dormant =
        missing.filter_map(|it| Some((it.id, Dormant(it.kind.thing_name()?.into()), it.pose)));
    for thing in dormant.collect::<Vec<_>>() {
        world.spawn(thing);
    }
    for (id, state) in things {
        spawn(world, id, state);
    }
    if let Some((keyframe, _)) = timeline.before(time, 0.0).last()
        && let Ok((mut origin, mut velocity)) =
            world.query::<(&mut Origin, &mut Velocity)>().single_mut(world)
    {
        (**origin, **velocity) = (keyframe.origin, keyframe.velocity);
        world.insert_resource(keyframe.alarm);
    }
    pose_bodies(world, seconds);
    if seconds >= SETTLING && !fallen_guards(world).is_subset(&were_down) {
        (0..SETTLINGS_IN_FALL).for_each(|_| pose_bodies(world, SETTLING));
    }
    Ok(())
}

fn fallen_guards(world: &mut World) -> BTreeSet<Id> {
    let mut guards = world.query_filtered::<(&Id, &Health), With<Guard>>();
    guards.iter(world).filter(|it| it.1.is_down()).map(|it| *it.0).collect()
}

fn pose_bodies(world: &mut World, duration: f64) {
    world.resource_mut::<Clock>().slowed_by = 0.0;
    advance(world, Frame { duration, ..default() });
}

fn set(mut entity: EntityWorldMut, state: EntityState) {
    if let (Some(mut health), Some(current)) = (entity.get_mut::<Health>(), state.health) {
        health.current = current;
        health.is_unconscious =
            matches!(state.body, EntityKind::Guard(Guard { alert: Alert::Unconscious, .. }, _));
    }
    if let (Some(mut power), EntityKind::Device(is_on)) = (entity.get_mut::<Power>(), &state.body) {
        power.is_on = *is_on;
    }
    match state.body {
        EntityKind::Player(avatar) => entity.insert(*avatar),
        EntityKind::Guard(guard, _) => entity.insert(guard),
        EntityKind::Item(item, parts) if entity.contains::<GunParts>() => {
            entity.insert((item.pose, item.ownership, Rounds(item.rounds), parts))
        }
        EntityKind::Item(item, _) => {
            entity.insert((item.pose, item.ownership, Rounds(item.rounds)))
        }
        EntityKind::Mechanism(state) => entity.insert(state),
        EntityKind::Device(_) | EntityKind::Broken | EntityKind::Fixture => return,
    };
}

/// An item or a guard of a kind that this release lacks is left out.
fn spawn(world: &mut World, id: Id, state: EntityState) {
    match state.body.clone() {
        EntityKind::Player(avatar) => _ = world.spawn((id, *avatar)),
        EntityKind::Guard(Guard { pos, .. }, kind) => {
            let guard = world
                .spawn((
                    id,
                    GuardPlacement { kind, post: Pose::at(pos), route: Vec::new(), is_blind: true },
                ))
                .id();
            // That makes a guard of the placement.
            pose_bodies(world, 0.0);
            set(world.entity_mut(guard), state);
        }
        EntityKind::Item(record, _) => {
            let spawn = |In(record), mut spawner: ItemSpawner| spawner.spawn(record);
            world.run_system_cached_with(spawn, record).ok();
        }
        EntityKind::Broken => _ = world.spawn((id, Broken)),
        EntityKind::Mechanism(_) | EntityKind::Device(_) | EntityKind::Fixture => {}
    }
}
