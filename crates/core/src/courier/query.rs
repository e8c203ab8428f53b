//! Finds couriers, always in the same order.

use std::collections::BTreeMap;

use bevy::{
    ecs::{
        entity::{EntityIndexSet, index_set},
        query::{IterQueryData, QueryData, QueryManyUniqueIter, ROQueryItem},
        system::SystemParam,
    },
    prelude::*,
};

use super::body::{Body, Origin, Stance, Velocity, WantedVelocity};
use crate::{
    avatar::{Avatar, Mass, Meters, Mode},
    grip::Grips,
    id::PlayerId,
    settings::Settings,
};

/// A player whom this app simulates from their [`Controls`]. A partner on another machine has an
/// [`Avatar`] and not this.
#[derive(Component, Default)]
#[require(Avatar, Body, Grips, Mass, Meters, Mode, Origin, Stance, Velocity, WantedVelocity)]
pub struct Courier;

/// The courier of the person at this machine, who has the view, the menu and the notices.
/// It is sparse, so that all couriers are in one table, where any query meets them in one order.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub struct LocalPlayer;

pub type LocalSettings<'w, 's> = Single<'w, 's, Ref<'static, Settings>, With<LocalPlayer>>;

/// Every [`Courier`], by number.
#[derive(Resource, Default)]
pub struct CourierIndex {
    entities: BTreeMap<PlayerId, Entity>,
    in_order: EntityIndexSet,
    local: Option<PlayerId>,
}

impl CourierIndex {
    /// None on a server.
    pub fn local(&self) -> Option<PlayerId> {
        self.local
    }

    pub fn local_entity(&self) -> Option<Entity> {
        self.entity(self.local?)
    }

    pub fn entity(&self, player: PlayerId) -> Option<Entity> {
        self.entities.get(&player).copied()
    }

    pub fn contains(&self, player: PlayerId) -> bool {
        self.entities.contains_key(&player)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (PlayerId, Entity)> {
        self.entities.iter().map(|(&player, &entity)| (player, entity))
    }

    pub(super) fn insert(&mut self, player: PlayerId, entity: Entity, is_local: bool) {
        self.entities.insert(player, entity);
        self.in_order = self.entities.values().copied().collect();
        self.local = is_local.then_some(player).or(self.local);
    }
}

/// A query that finds a courier by number, and goes through them in that order. Use it wherever
/// one courier's turn affects the next, as with claims, cues and random numbers.
#[derive(SystemParam)]
pub struct Couriers<'w, 's, D: QueryData + 'static> {
    index: Res<'w, CourierIndex>,
    query: Query<'w, 's, D, With<Courier>>,
}

impl<'s, D: QueryData> Couriers<'_, 's, D> {
    pub fn get(&self, player: PlayerId) -> Option<ROQueryItem<'_, 's, D>> {
        self.query.get(self.index.entity(player)?).ok()
    }

    pub fn get_mut(&mut self, player: PlayerId) -> Option<D::Item<'_, 's>> {
        self.query.get_mut(self.index.entity(player)?).ok()
    }
}

impl<'a, 's, D: IterQueryData> IntoIterator for &'a mut Couriers<'_, 's, D> {
    type Item = D::Item<'a, 's>;
    type IntoIter = QueryManyUniqueIter<'a, 's, D, With<Courier>, index_set::Iter<'a>>;

    fn into_iter(self) -> Self::IntoIter {
        self.query.iter_many_unique_mut(&self.index.in_order)
    }
}
