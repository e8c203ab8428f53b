//! Sets the world as a film has it at some moment.

use bevy::prelude::*;
use parapet_city::spawn_level;
use parapet_core::{
    Authority, Avatar, Clock, DataError, Files, Frame, Guard, GuardPlacement, GunParts, Health, Id,
    ItemKind, Origin, Pose, Posing, Seat, Velocity, advance, clear_level, spawn_local_player,
};
use parapet_guns::{Arsenal, Rounds, Spec, spawn_item};

use crate::{Body, Film, Thing};

/// The index of the first still of the level that is on the stage.
#[derive(Resource, PartialEq)]
struct Staged(usize);

/// The game does not go on afterward. `seconds` is how long bodies have to come to their poses.
pub fn stage(world: &mut World, film: &Film, time: f64, seconds: f64) -> Result<(), DataError> {
    let Some(scene) = film.scene_at(time) else {
        return Ok(());
    };
    if world.get_resource::<Staged>() != Some(&Staged(scene.first)) {
        let level = scene.level.parse(world.resource::<Files>())?;
        world.remove_resource::<Authority>();
        world.insert_resource(Posing);
        world.insert_resource(Staged(scene.first));
        clear_level(world);
        spawn_level(world, level);
        spawn_local_player(world, scene.player, Seat(0));
        pose_bodies(world, 0.0);
    }
    let mut things = film.things_at(time);
    let mut present = world.query::<(Entity, &Id, Has<Avatar>, Has<ItemKind>)>();
    for (entity, id, is_player, is_item) in
        present.iter(world).map(|it| (it.0, *it.1, it.2, it.3)).collect::<Vec<_>>()
    {
        match things.remove(&id) {
            Some(thing) => set(world.entity_mut(entity), thing),
            None if is_item || (is_player && id != scene.player.into()) => {
                _ = world.despawn(entity)
            }
            None => {}
        }
    }
    for (id, thing) in things {
        spawn(world, id, thing.body);
    }
    if let Some((still, _)) = film.before(time, 0.0).last()
        && let Ok((mut origin, mut velocity)) =
            world.query::<(&mut Origin, &mut Velocity)>().single_mut(world)
    {
        (**origin, **velocity) = (still.origin, still.velocity);
    }
    pose_bodies(world, seconds);
    Ok(())
}

fn pose_bodies(world: &mut World, duration: f64) {
    world.resource_mut::<Clock>().slowed_by = 0.0;
    advance(world, Frame { duration, ..default() });
}

fn set(mut entity: EntityWorldMut, thing: Thing) {
    if let (Some(mut health), Some(current)) = (entity.get_mut::<Health>(), thing.health) {
        health.current = current;
    }
    match thing.body {
        Body::Player(avatar) => entity.insert(*avatar),
        Body::Guard(guard, _) => entity.insert(guard),
        Body::Item(item, parts) if entity.contains::<GunParts>() => {
            entity.insert((item.pose, item.custody, Rounds(item.rounds), parts))
        }
        Body::Item(item, _) => entity.insert((item.pose, item.custody, Rounds(item.rounds))),
        Body::Fixture => return,
    };
}

/// A gun or a guard of a kind that this release lacks is left out.
fn spawn(world: &mut World, id: Id, body: Body) {
    match body {
        Body::Player(avatar) => _ = world.spawn((id, *avatar)),
        Body::Guard(Guard { pos, .. }, kind) => {
            world.spawn((
                id,
                GuardPlacement { kind, post: Pose::at(pos), route: Vec::new(), is_blind: true },
            ));
        }
        Body::Item(record, _) => {
            let design =
                record.kind.gun_name().and_then(|gun| world.resource::<Arsenal>().get(gun));
            let spec = design.cloned().map(Spec);
            if spec.is_some() || record.kind == ItemKind::Core {
                spawn_item(&mut world.commands(), record, spec.as_ref());
                world.flush();
            }
        }
        Body::Fixture => {}
    }
}
