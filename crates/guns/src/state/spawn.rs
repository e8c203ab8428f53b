//! Makes an item from its record.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    item::{ItemKind, ItemRecord},
    level::{Dormant, PlacedThings},
};

use super::{
    ease::Ease,
    gun::Gun,
    item::{Motion, Rounds, Spec},
};
use crate::data::{Arsenal, Thing, Things};

/// `design` is its [`Spec`] or its [`Thing`].
pub fn spawn_item<'a>(
    commands: &'a mut Commands,
    record: ItemRecord,
    design: impl Bundle,
) -> EntityCommands<'a> {
    let is_gun = record.kind.is_gun();
    let mut item = commands.spawn((components_of(record), design));
    item.insert_if(Gun::default(), || is_gun);
    item
}

/// Makes a dormant thing an item.
pub fn wake(commands: &mut Commands, entity: Entity, record: ItemRecord, thing: Thing) {
    commands.entity(entity).try_remove::<Dormant>().try_insert((components_of(record), thing));
}

fn components_of(record: ItemRecord) -> impl Bundle {
    let ItemRecord { id, kind, pose, ownership, rounds } = record;
    (id, kind, pose, ownership, Rounds(rounds), Motion::default(), Ease::default())
}

#[derive(SystemParam)]
pub struct ItemSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    arsenal: Res<'w, Arsenal>,
    things: Res<'w, Things>,
    placed: Res<'w, PlacedThings>,
    dormant: Query<'w, 's, (), With<Dormant>>,
}

impl ItemSpawner<'_, '_> {
    /// One of a kind that the assets lack is passed over.
    pub fn spawn(&mut self, record: ItemRecord) {
        let dormant =
            self.placed.get(record.id).map(|it| it.entity).filter(|&it| self.dormant.contains(it));
        if let ItemKind::Thing(name) = &record.kind {
            match (self.things.get(name).cloned(), dormant) {
                (Some(thing), Some(entity)) => wake(&mut self.commands, entity, record, thing),
                (Some(thing), None) => _ = spawn_item(&mut self.commands, record, thing),
                (None, _) => {}
            }
        } else if let Some(design) = record.kind.gun_name().and_then(|gun| self.arsenal.get(gun)) {
            spawn_item(&mut self.commands, record, Spec(design.clone()));
        }
    }
}
