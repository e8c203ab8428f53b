//! Builds a map on a thread, since that takes many frames' time.

use std::sync::{Arc, OnceLock};

use bevy::{
    ecs::system::SystemParam, math::bounding::Aabb3d, prelude::*, tasks::AsyncComputeTaskPool,
};
use parapet_core::{
    level::Outlines,
    physics::{MovingSolid, SolidBox},
};

use super::{
    ladders,
    map::{MapSource, NavMap},
};
use crate::data::{GuardTuning, RouteTuning};

pub struct MapJob {
    source: MapSource,
    map: OnceLock<Result<NavMap, String>>,
}

impl MapJob {
    pub fn area(&self) -> Aabb3d {
        self.source.area
    }

    /// Whichever thread asks first builds it, and any other waits. Gameplay must first ask at a set
    /// moment of the game, so that a replay is the same however quick the thread was.
    pub fn wait(&self) -> Result<&NavMap, &str> {
        let build = || NavMap::build(&self.source).map_err(|error| error.to_string());
        self.map.get_or_init(build).as_ref().map_err(String::as_str)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.map.get().is_some()
    }
}

/// Starts maps of the present level. It needs the guards' `authority` plugin.
#[derive(SystemParam)]
pub struct Mapper<'w, 's> {
    pub(crate) guards: Res<'w, GuardTuning>,
    pub(crate) routes: Res<'w, RouteTuning>,
    outlines: Res<'w, Outlines>,
    solids: Query<'w, 's, (&'static SolidBox, Has<MovingSolid>)>,
}

impl Mapper<'_, '_> {
    /// One job for each area. A job that is dropped before its turn is never built.
    pub fn start(&self, areas: impl IntoIterator<Item = Aabb3d>) -> Vec<Arc<MapJob>> {
        let mut all: Vec<_> = self.solids.iter().collect();
        all.sort_by_cached_key(|(solid, _)| solid.pose.pos.to_array().map(f32::to_bits));
        let [solids, moving_solids]: [Arc<[_]>; 2] = [false, true]
            .map(|moves| all.iter().filter(|it| it.1 == moves).map(|it| *it.0).collect());
        let start = |area| {
            let source = MapSource {
                area,
                solids: solids.clone(),
                moving_solids: moving_solids.clone(),
                ladders: ladders::find(&self.outlines, area, &self.routes),
                mesh: self.guards.mesh,
                routes: *self.routes,
            };
            let job = Arc::new(MapJob { source, map: default() });
            let weak = Arc::downgrade(&job);
            let build = async move { weak.upgrade().iter().for_each(|job| _ = job.wait()) };
            AsyncComputeTaskPool::get().spawn(build).detach();
            job
        };
        areas.into_iter().map(start).collect()
    }
}
