//! A map of part of a level: the islands of its navigation mesh, and the links between them.

use std::sync::Arc;

use bevy::{math::bounding::Aabb3d, prelude::*};
use parapet_core::physics::SolidBox;

use super::{
    floors::{Floor, Floors},
    island::{NavIsland, edges},
    job::MapJob,
    ladders::Ladder,
    link::Link,
    mesh,
    obstacles::{BodyShape, Obstacles},
    probe::LinkFinder,
};
use crate::data::{MeshTuning, RouteTuning};

/// What a map is built from.
pub struct MapSource {
    pub area: Aabb3d,
    pub solids: Arc<[SolidBox]>,
    /// Doors, hatches and lifts. The mesh ignores them, but no link passes through one.
    pub moving_solids: Arc<[SolidBox]>,
    pub ladders: Vec<Ladder>,
    pub mesh: MeshTuning,
    pub routes: RouteTuning,
}

pub struct Edge {
    pub ends: [Vec3; 2],
    pub beyond: Option<usize>,
}

#[derive(Default)]
pub struct Polygon {
    pub island: usize,
    pub edges: Vec<Edge>,
    /// The links that start on it.
    pub links: Vec<usize>,
}

pub struct NavMap {
    pub(super) islands: Vec<NavIsland>,
    pub(super) polygons: Vec<Polygon>,
    pub(super) floors: Floors,
    pub(super) links: Vec<Arc<Link>>,
    /// For each island, the links that leave it and those that come to it.
    pub(super) crossings: Vec<[Vec<usize>; 2]>,
    pub(super) mesh: MeshTuning,
    pub(super) tuning: RouteTuning,
}

impl NavMap {
    pub(super) fn build(source: &MapSource) -> Result<Self> {
        let (mesh, tuning) = (source.mesh, source.routes);
        let built = mesh::build(source.area, source.solids.iter(), &mesh)?;
        let outline = &built.polygons;
        let vertex = |nth| built.vertex(nth);
        let mut polygons = Vec::new();
        polygons.resize_with(outline.polygon_count(), Polygon::default);
        let mut islands = Vec::new();
        for (island, members) in NavIsland::partition(outline).iter().enumerate() {
            islands.push(NavIsland::new(&built, members, &mesh)?);
            for &member in members {
                let edges = edges(outline, member);
                let edges = edges.map(|(ends, beyond)| Edge { ends: ends.map(vertex), beyond });
                polygons[member] = Polygon { island, edges: edges.collect(), links: Vec::new() };
            }
        }

        let floors = Floors::new(&built.heights, 0..polygons.len());
        let (radius, step, height) = (tuning.courier.radius, mesh.step.0, mesh.height.0);
        let solids = source.solids.iter().chain(source.moving_solids.iter());
        let obstacles = Obstacles::new(source.area, solids, BodyShape { radius, step, height });
        let finder = LinkFinder {
            polygons: &polygons,
            floors: &floors,
            obstacles: &obstacles,
            mesh: &mesh,
            tuning: &tuning,
        };
        let links: Vec<_> = finder.find(&source.ladders).into_iter().map(Arc::new).collect();
        let mut crossings = vec![[Vec::new(), Vec::new()]; islands.len()];
        for (nth, link) in links.iter().enumerate() {
            polygons[link.polygons[0]].links.push(nth);
            let [from, to] = link.polygons.map(|it| polygons[it].island);
            if from != to {
                crossings[from][0].push(nth);
                crossings[to][1].push(nth);
            }
        }
        Ok(Self { islands, polygons, floors, links, crossings, mesh, tuning })
    }

    pub fn links(&self) -> &[Arc<Link>] {
        &self.links
    }

    /// The floor under a point, which may be a body's feet, its head, or anywhere between.
    pub(super) fn floor_under(&self, point: Vec3, island: Option<usize>) -> Option<Floor> {
        let (reach, step) = (self.mesh.reach(), self.mesh.step.0);
        let accepts = |polygon: usize| island.is_none_or(|it| self.polygons[polygon].island == it);
        self.floors.under(point, reach + Vec2::Y * self.mesh.height.0, 2.0 * step, accepts)
    }

    /// The island that those feet stand on.
    pub(crate) fn island_at(&self, feet: Vec3) -> Option<usize> {
        let reach = self.mesh.reach();
        let floor = self.floors.under(feet, reach, reach.y, |_| true)?;
        Some(self.polygons[floor.polygon].island)
    }
}

/// On a guard whose ground has been mapped.
#[derive(Component)]
pub struct NavArea {
    /// It has finished.
    pub(crate) job: Arc<MapJob>,
    /// The island under its post, if there is one.
    pub(crate) home: Option<usize>,
}

impl NavArea {
    /// None if it could not be built. Guards who are near each other share one.
    pub fn map(&self) -> Option<&NavMap> {
        self.job.wait().ok()
    }

    pub(crate) fn island(&self, index: usize) -> Option<&NavIsland> {
        self.map()?.islands.get(index)
    }
}
