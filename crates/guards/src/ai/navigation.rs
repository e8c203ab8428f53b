//! Builds the navigation meshes that guards need, and gives each its own island.
//!
//! A mesh takes many frames' time, so a thread builds it. It is taken up at a set tick, which waits
//! for the thread if it must, so the game is the same however quick that was.

use std::sync::{Arc, OnceLock};

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
    tasks::AsyncComputeTaskPool,
};
use parapet_core::{
    level::{Loading, Pane},
    notice::Notice,
    physics::{MovingSolid, SolidBox},
    time::Clock,
};

use super::components::{state::PatrolRoute, steering::Steering};
use crate::{
    data::{GuardKind, GuardTuning, MeshTuning},
    nav::{
        island::{NavArea, NavIsland},
        mesh,
    },
};

#[derive(Component)]
pub struct PendingNavArea(Arc<MeshJob>);

/// It goes without an island until this time in the level, so that play need not wait for one.
#[derive(Component)]
pub struct Unmapped(f64);

impl Unmapped {
    pub fn from_now(clock: &Clock, tuning: &MeshTuning) -> Self {
        Self(clock.level_time + f64::from(tuning.mapped_within.0))
    }
}

struct MeshJob {
    area: Aabb3d,
    solids: Arc<[SolidBox]>,
    tuning: MeshTuning,
    islands: OnceLock<Result<Vec<Arc<NavIsland>>, String>>,
}

impl MeshJob {
    /// Whichever thread asks first builds them, and any other waits.
    fn islands(&self) -> &Result<Vec<Arc<NavIsland>>, String> {
        self.islands.get_or_init(|| {
            let mesh = mesh::build(self.area, self.solids.iter(), &self.tuning);
            let islands = mesh.and_then(|mesh| NavIsland::islands(&mesh, &self.tuning));
            islands.map_err(|error| error.to_string())
        })
    }
}

/// Maps the ground round each guard that has none, and round every guard when a solid is added.
/// A whole city would take too long, and nobody walks on most of it.
pub fn start_navmeshes(
    mut commands: Commands,
    tuning: Res<GuardTuning>,
    solids: Query<&SolidBox, Without<MovingSolid>>,
    added: Query<(), (Added<SolidBox>, Without<Pane>)>,
    guards: Query<(Entity, &GuardKind, &PatrolRoute, &Steering, Has<NavArea>, Has<PendingNavArea>)>,
) {
    let has_grown = !added.is_empty();
    let unmapped = guards.iter().filter(|(_, kind, _, steering, is_mapped, is_pending)| {
        !kind.is_flyer() && !steering.is_falling() && (has_grown || !(*is_mapped || *is_pending))
    });
    let areas = areas_round(unmapped.map(|it| (it.0, it.2)), &tuning.mesh);
    if areas.is_empty() {
        return;
    }
    let place = |solid: &&SolidBox| solid.pose.pos.to_array().map(f32::to_bits);
    let solids: Arc<[_]> =
        solids.iter().sort_by_cached_key::<&SolidBox, _>(place).copied().collect();
    for (area, guards) in areas {
        let job = Arc::new(MeshJob {
            area,
            solids: solids.clone(),
            tuning: tuning.mesh,
            islands: default(),
        });
        for guard in guards {
            commands.entity(guard).insert(PendingNavArea(job.clone()));
        }
        let job = Arc::downgrade(&job);
        let build = async move { job.upgrade().iter().for_each(|job| _ = job.islands()) };
        AsyncComputeTaskPool::get().spawn(build).detach();
    }
}

fn areas_round<'a>(
    guards: impl Iterator<Item = (Entity, &'a PatrolRoute)>,
    tuning: &MeshTuning,
) -> Vec<(Aabb3d, Vec<Entity>)> {
    let mut areas: Vec<(Aabb3d, Vec<Entity>)> = Vec::new();
    for (guard, patrol) in guards {
        let around = |point: &Vec3| Aabb3d::new(*point, tuning.roam.0.abs());
        let own =
            patrol.route.iter().map(around).fold(around(&patrol.post.pos), |a, b| a.merge(&b));
        let can_share = |area: &Aabb3d| {
            area.intersects(&own)
                && area.merge(&own).half_size().max_element() * 2.0 < tuning.widest.0
        };
        match areas.iter_mut().find(|(area, _)| can_share(area)) {
            Some((area, sharers)) => {
                *area = area.merge(&own);
                sharers.push(guard);
            }
            None => areas.push((own, vec![guard])),
        }
    }
    areas
}

/// A client has no meshes, and needs them all when its server goes.
pub fn allow_time_to_map(
    mut commands: Commands,
    (clock, tuning): (Res<Clock>, Res<GuardTuning>),
    guards: Query<Entity, With<GuardKind>>,
) {
    for guard in &guards {
        commands.entity(guard).insert(Unmapped::from_now(&clock, &tuning.mesh));
    }
}

/// So that the level's first tick has nothing to wait for.
pub fn prolong_loading(pending: Query<&PendingNavArea>, mut loading: If<ResMut<Loading>>) {
    if pending.iter().any(|it| it.0.islands.get().is_none()) {
        loading.wait();
    }
}

pub fn finish_navmeshes(
    mut commands: Commands,
    clock: Res<Clock>,
    guards: Query<(Entity, &PendingNavArea, &PatrolRoute, Option<&Unmapped>)>,
    mut notices: MessageWriter<Notice>,
) {
    let mut fault = None;
    for (guard, PendingNavArea(job), patrol, unmapped) in &guards {
        if unmapped.is_some_and(|until| clock.level_time < until.0) {
            continue;
        }
        let (post, reach) = (patrol.post.pos, job.tuning.reach());
        let islands = job.islands().as_ref().inspect_err(|&why| fault = Some(why));
        let near = islands
            .into_iter()
            .flatten()
            .filter_map(|it| Some((it, it.within(post, reach)?.distance(post))));
        let own = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(ground, _)| ground.clone());
        commands.entity(guard).insert(NavArea(own)).remove::<(PendingNavArea, Unmapped)>();
    }
    notices
        .write_batch(fault.map(|why| Notice(format!("Some guards cannot find their way: {why}."))));
}
