//! Carries couriers from one level to the next. Each is spawned afresh there, with only the
//! components that a crate has asked to keep.

use bevy::prelude::*;

use super::{
    body::{Body, Origin, Relocate, SpawnSlot, Stance},
    query::{Courier, CourierIndex},
    spawn::spawn_courier,
};
use crate::{id::PlayerId, input::Input, level::unload_level};

type Restore = Box<dyn FnOnce(&mut EntityWorldMut)>;

#[derive(Resource, Default)]
struct KeptComponents(Vec<fn(&mut EntityWorldMut) -> Option<Restore>>);

pub trait CourierApp {
    /// Gives every courier a `T`, which lasts from level to level.
    fn keep_across_levels<T: Component + Default>(&mut self) -> &mut Self;

    /// For a component that only some couriers have.
    fn keep_across_levels_if_present<T: Component>(&mut self) -> &mut Self;
}

impl CourierApp for App {
    fn keep_across_levels<T: Component + Default>(&mut self) -> &mut Self {
        self.register_required_components::<Courier, T>().keep_across_levels_if_present::<T>()
    }

    fn keep_across_levels_if_present<T: Component>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<KeptComponents>().0.push(|courier| {
            let kept = courier.take::<T>()?;
            Some(Box::new(|courier| _ = courier.insert(kept)))
        });
        self
    }
}

/// An app's couriers, between two levels.
pub struct Party(Vec<Member>);

struct Member {
    player: PlayerId,
    slot: SpawnSlot,
    is_local: bool,
    /// As [`Stance::lift`].
    lift: f32,
    kept: Vec<Restore>,
}

impl Party {
    /// Unloads the level, and keeps its couriers.
    pub fn leave_level(world: &mut World) -> Self {
        let index = std::mem::take(&mut *world.resource_mut::<CourierIndex>());
        let keepers = world.resource::<KeptComponents>().0.clone();
        let members = index.iter().filter_map(|(player, entity)| {
            let mut courier = world.get_entity_mut(entity).ok()?;
            Some(Member {
                player,
                slot: *courier.get()?,
                is_local: index.local() == Some(player),
                lift: courier.get::<Stance>()?.lift,
                kept: keepers.iter().filter_map(|keep| keep(&mut courier)).collect(),
            })
        });
        let party = Self(members.collect());
        unload_level(world);
        party
    }

    /// For going into another game, which gives them a number and a slot.
    pub fn local_player_as(mut self, player: PlayerId, slot: SpawnSlot) -> Self {
        self.0.retain(|member| member.is_local);
        self.0.iter_mut().for_each(|member| (member.player, member.slot) = (player, slot));
        self
    }

    /// They arrive at the start of the level that has been spawned, behind a fade.
    pub fn enter_level(self, world: &mut World) {
        for Member { player, slot, is_local, lift, kept } in self.0 {
            let mut courier = spawn_courier(world, player, slot, is_local);
            kept.into_iter().for_each(|restore| restore(&mut courier));
            let parts = courier.get_components_mut::<(&Input, &Body, &mut Origin, &mut Stance)>();
            if let Ok((input, &Body { feet, .. }, mut origin, mut stance)) = parts {
                // Wherever they stand in their room, they start on the spot and face its way.
                **origin = **origin * input.head.level().inverse();
                stance.lift = lift;
                world.write_message(Relocate::to(feet, player));
            }
        }
    }
}
