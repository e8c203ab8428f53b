//! The query through which the AI's systems read and change a guard.

use bevy::{ecs::query::QueryData, prelude::*};
use parapet_core::{guard::GuardPlacement, id::Id, math::Pose, security::Power};

use super::components::{
    behaviour::Behaviour,
    blackboard::Blackboard,
    radio::Radio,
    state::{AiActive, Held, PatrolRoute, SimState},
    steering::{NavPath, Steering},
    weapon::WeaponState,
    wound::Wound,
};
use super::flight::Flight;
use crate::{data::GuardKind, nav::map::NavArea};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Agent {
    pub id: &'static Id,
    pub kind: &'static GuardKind,
    pub placement: &'static GuardPlacement,
    pub nav_area: Option<&'static NavArea>,
    pub power: Option<&'static Power>,
    pub patrol: &'static mut PatrolRoute,
    pub state: &'static mut SimState,
    pub blackboard: &'static mut Blackboard,
    pub behaviour: &'static mut Behaviour,
    pub steering: &'static mut Steering,
    pub path: &'static mut NavPath,
    pub flight: &'static mut Flight,
    pub weapon: &'static mut WeaponState,
    pub radio: &'static mut Radio,
    pub wound: &'static mut Wound,
}

pub type Agents<'w, 's> = Query<'w, 's, Agent, (With<AiActive>, Without<Held>)>;

/// Query order can differ between a game and its replay, and so would the random numbers.
pub fn in_order<'a, 's>(guards: &'a mut Agents<'_, 's>) -> impl Iterator<Item = AgentItem<'a, 's>> {
    // Bevy's own `sort` builds a new query each time, which costs more than most of these systems do.
    let mut guards = Vec::from_iter(guards);
    guards.sort_by_cached_key(|it| *it.id);
    guards.into_iter()
}

impl AgentItem<'_, '_> {
    pub fn is_offline(&self) -> bool {
        self.power.is_some_and(|power| !power.is_on)
    }

    pub fn eyes(&self) -> Pose {
        self.kind.eyes(&self.state)
    }
}
