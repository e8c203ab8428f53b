//! A gun, a magazine, a round or a thing, as one machine has it.

use std::sync::Arc;

use bevy::{ecs::query::QueryData, prelude::*};
use parapet_core::{
    id::Id,
    item::{ItemKind, Ownership},
    math::Pose,
};

use super::ease::Ease;
use crate::data::{GunDefinition, Thing};

/// The gun that this item is, or is for.
#[derive(Component, Clone, Deref)]
pub struct Spec(pub Arc<GunDefinition>);

/// In a magazine, in a gun's chamber, or 1 for a round.
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut)]
pub struct Rounds(pub u32);

/// For a carried thing, what it would leave with if it were let go now.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Motion {
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Item {
    pub entity: Entity,
    pub id: &'static Id,
    pub kind: &'static ItemKind,
    /// It has one of these two.
    pub spec: Option<&'static Spec>,
    pub thing: Option<&'static Thing>,
    pub pose: &'static mut Pose,
    pub ownership: &'static mut Ownership,
    pub rounds: &'static mut Rounds,
    pub motion: &'static mut Motion,
    pub ease: &'static mut Ease,
}

pub type Items<'w, 's> = Query<'w, 's, Item>;
