//! What happens to items that no hand is working: falling, landing, and news from the authority.

pub mod cargo;
pub mod casing;
pub mod gadgets;
pub mod impacts;
pub mod knocks;
pub mod loose;
pub mod resync;
pub mod shove;
pub mod sync;

use bevy::prelude::*;
use parapet_core::item::ItemKind;

use crate::{
    data::{Arsenal, Thing, Things},
    state::item::Spec,
};

pub fn refresh_specs(arsenal: Res<Arsenal>, mut items: Query<(&ItemKind, &mut Spec)>) {
    if arsenal.is_changed() {
        for (kind, mut spec) in &mut items {
            if let Some(design) = kind.gun_name().and_then(|gun| arsenal.get(gun)) {
                spec.0 = design.clone();
            }
        }
    }
}

pub fn refresh_things(things: Res<Things>, mut items: Query<(&ItemKind, &mut Thing)>) {
    if things.is_changed() {
        for (kind, mut thing) in &mut items {
            if let Some(edited) = kind.thing_name().and_then(|name| things.get(name)) {
                *thing = edited.clone();
            }
        }
    }
}
