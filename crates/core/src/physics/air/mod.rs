//! Finds ways through open air, for noises and for things that fly. `docs/hearing.md` explains it.

mod changes;
mod chunk;
mod map;
mod obstacle;
mod search;
mod sound;

pub use map::AirMap;
pub use search::{AirGoal, AirPath, AirSearch, SearchProgress};
pub use sound::Acoustics;

use bevy::{ecs::system::SystemParam, math::bounding::Aabb3d, prelude::*};
use bevy_rapier3d::prelude::{CollisionGroups, PhysicsSet};

use super::{layers::GLASS, moving::MovingSolid, solids::Solids};
use crate::schedule::WorldFixedUpdate;
use changes::SolidChanges;
use obstacle::{Medium, Obstacle};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SolidChanges>()
        .add_observer(changes::note_added)
        .add_observer(changes::note_removed)
        .add_systems(WorldFixedUpdate, changes::publish.in_set(PhysicsSet::Writeback));
}

/// What an [`AirSearch`] reads from the world.
#[derive(SystemParam)]
pub struct Air<'w, 's> {
    solids: Solids<'w, 's>,
    kinds: Query<'w, 's, (&'static CollisionGroups, Has<MovingSolid>)>,
    changes: Res<'w, SolidChanges>,
}

impl Air<'_, '_> {
    /// The solids near an area, each grown by `margin`.
    fn obstacles(&self, area: Aabb3d, margin: f32) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        self.solids.each_near(area, |entity, solid| {
            let medium = match self.kinds.get(entity) {
                Ok((groups, _)) if groups.memberships == GLASS => Medium::Pane,
                Ok((_, true)) => Medium::Door,
                _ => Medium::Wall,
            };
            obstacles.push(Obstacle::new(solid, margin, medium));
        });
        obstacles
    }
}
