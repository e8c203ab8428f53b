//! Guns, magazines, rounds and the core as one player's machine has them.

pub mod audit;
pub mod casing;
pub mod ease;
pub mod loose;
pub mod settle;

use std::sync::Arc;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use parapet_core::{Claim, Claims, Cue, Custody, Id, IdMint, ItemKind, ItemRecord, PlayerId, Pose};

pub use casing::Casing;
use ease::Ease;

use crate::{Arsenal, Design, Gun};

/// The gun that this item is, or is for.
#[derive(Component, Clone, Deref)]
pub struct Spec(pub Arc<Design>);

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
    /// The core has none.
    pub spec: Option<&'static Spec>,
    pub pose: &'static mut Pose,
    pub custody: &'static mut Custody,
    pub rounds: &'static mut Rounds,
    pub motion: &'static mut Motion,
    pub ease: &'static mut Ease,
}

pub type Items<'w, 's> = Query<'w, 's, Item>;

/// The ways in which what the hands do becomes known.
#[derive(SystemParam)]
pub struct Acts<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub ids: ResMut<'w, IdMint>,
    claims: Claims<'w>,
    cues: MessageWriter<'w, Cue>,
}

impl Acts<'_, '_> {
    pub fn me(&self) -> PlayerId {
        *self.claims.player
    }

    pub fn carried(&self) -> Custody {
        Custody::Carried(self.me())
    }

    pub fn claim(&mut self, claim: Claim) {
        self.claims.make(claim);
    }

    pub fn cue(&mut self, cue: Cue) {
        self.cues.write(cue);
    }
}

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
        record.custody,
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

pub fn refresh_specs(arsenal: Res<Arsenal>, mut items: Query<(&ItemKind, &mut Spec)>) {
    if arsenal.is_changed() {
        for (kind, mut spec) in &mut items {
            if let Some(design) = kind.gun_name().and_then(|gun| arsenal.get(gun)) {
                spec.0 = design.clone();
            }
        }
    }
}
