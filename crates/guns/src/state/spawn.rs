//! Spawns an item from its record.

use bevy::prelude::*;
use parapet_core::item::ItemRecord;

use super::{
    ease::Ease,
    gun::Gun,
    item::{Motion, Rounds, Spec},
};

pub fn spawn_item<'a>(
    commands: &'a mut Commands,
    record: ItemRecord,
    spec: Option<&Spec>,
) -> EntityCommands<'a> {
    let is_gun = record.kind.is_gun();
    let mut item = commands.spawn((
        record.id,
        record.kind,
        record.pose,
        record.ownership,
        Rounds(record.rounds),
        Motion::default(),
        Ease::default(),
    ));
    item.insert_if(Gun::default(), || is_gun);
    if let Some(spec) = spec {
        item.insert(spec.clone());
    }
    item
}
