//! Sets the world as a timeline has it at some moment.

use bevy::prelude::*;
use parapet_city::spawn_level;
use parapet_core::{
    avatar::Avatar,
    courier::{Origin, Party, SpawnSlot, Velocity},
    damage::Health,
    data::{DataError, Files},
    frame::{Frame, advance},
    guard::{Guard, GuardPlacement},
    id::Id,
    item::{GunParts, ItemKind},
    math::Pose,
    schedule::{Authority, KeyframePlayback},
    time::Clock,
};
use parapet_guns::{Arsenal, Rounds, Spec, spawn_item};

use crate::{
    keyframe::{EntityKind, EntityState},
    timeline::Timeline,
};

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
    let mut things = timeline.states_at(time);
    let mut present = world.query::<(Entity, &Id, Has<Avatar>, Has<ItemKind>)>();
    for (entity, id, is_player, is_item) in
        present.iter(world).map(|it| (it.0, *it.1, it.2, it.3)).collect::<Vec<_>>()
    {
        match things.remove(&id) {
            Some(state) => set(world.entity_mut(entity), state),
            None if is_item || (is_player && id != span.player.into()) => _ = world.despawn(entity),
            None => {}
        }
    }
    for (id, state) in things {
        spawn(world, id, state.body);
    }
    if let Some((keyframe, _)) = timeline.before(time, 0.0).last()
        && let Ok((mut origin, mut velocity)) =
            world.query::<(&mut Origin, &mut Velocity)>().single_mut(world)
    {
        (**origin, **velocity) = (keyframe.origin, keyframe.velocity);
    }
    pose_bodies(world, seconds);
    Ok(())
}

fn pose_bodies(world: &mut World, duration: f64) {
    world.resource_mut::<Clock>().slowed_by = 0.0;
    advance(world, Frame { duration, ..default() });
}

fn set(mut entity: EntityWorldMut, state: EntityState) {
    if let (Some(mut health), Some(current)) = (entity.get_mut::<Health>(), state.health) {
        health.current = current;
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
        EntityKind::Fixture => return,
    };
}

/// A gun or a guard of a kind that this release lacks is left out.
fn spawn(world: &mut World, id: Id, body: EntityKind) {
    match body {
        EntityKind::Player(avatar) => _ = world.spawn((id, *avatar)),
        EntityKind::Guard(Guard { pos, .. }, kind) => {
            world.spawn((
                id,
                GuardPlacement { kind, post: Pose::at(pos), route: Vec::new(), is_blind: true },
            ));
        }
        EntityKind::Item(record, _) => {
            let design =
                record.kind.gun_name().and_then(|gun| world.resource::<Arsenal>().get(gun));
            let spec = design.cloned().map(Spec);
            if spec.is_some() || record.kind == ItemKind::Core {
                spawn_item(&mut world.commands(), record, spec.as_ref());
                world.flush();
            }
        }
        EntityKind::Fixture => {}
    }
}
