//! Decides which ground is mapped and when, and gives each guard its map.
//!
//! A thread builds a map. It is taken up at a set tick, which waits for the thread if it must, so
//! the game is the same however quick that was.

use std::sync::Arc;

use bevy::{
    ecs::query::QueryData,
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};
use parapet_core::{
    avatar::Avatar,
    guard::Alert,
    id::Id,
    level::{LevelRules, Loading, Pane},
    notice::Notice,
    physics::SolidBox,
    time::Clock,
};

use super::components::{
    state::{PatrolRoute, SimState},
    steering::Steering,
};
use crate::{
    data::{GuardKind, GuardTuning, MeshTuning},
    nav::{
        job::{MapJob, Mapper},
        map::NavArea,
    },
};

/// The share of `roam` that a guard does without, to share a map that is already built.
const SHARING_SLACK: f32 = 0.5;

#[derive(Component)]
pub struct PendingNavArea(Arc<MapJob>);

/// It goes without its next map until this time in the level, so that play need not wait for that.
#[derive(Component, Clone, Copy)]
pub struct Unmapped(f64);

impl Unmapped {
    pub fn from_now(clock: &Clock, tuning: &MeshTuning) -> Self {
        Self(clock.level_time + f64::from(tuning.mapped_within.0))
    }

    /// `mapped_within` is for the ground round one post, and more ground gets more time.
    fn for_area(area: Aabb3d, clock: &Clock, tuning: &MeshTuning) -> Self {
        let [size, usual] = [area.half_size().xz(), tuning.roam.0.abs().xz()];
        let posts = size.element_product() / usual.element_product().max(1.0);
        Self(clock.level_time + f64::from(tuning.mapped_within.0 * posts.max(1.0)))
    }
}

#[derive(QueryData)]
pub struct Walker {
    entity: Entity,
    id: &'static Id,
    kind: &'static GuardKind,
    patrol: Ref<'static, PatrolRoute>,
    state: &'static SimState,
    steering: &'static Steering,
    mapped: Option<&'static NavArea>,
    pending: Option<&'static PendingNavArea>,
}

/// Some ground, and the guards who need it mapped.
type Request = (Aabb3d, Vec<Entity>);

/// A whole city would take too long, and nobody walks on most of it. So when a level loads, or a
/// solid is added, this maps the ground round the guards who are nearest the players. Any other
/// guard's is mapped in play, once it is needed.
pub fn start_navmeshes(
    mut commands: Commands,
    (clock, rules): (Res<Clock>, Res<LevelRules>),
    mapper: Mapper,
    added: Query<(), (Added<SolidBox>, Without<Pane>)>,
    guards: Query<Walker>,
    players: Query<&Avatar, With<Id>>,
) {
    let (mesh, mapping) = (&mapper.guards.mesh, &mapper.routes.mapping);
    let walkers = || guards.iter().filter(|it| !it.kind.is_flyer() && !it.steering.is_falling());
    let remoteness = |point: Vec3| {
        let nearest = players.iter().map(|it| it.feet.distance(point)).reduce(f32::min);
        nearest.unwrap_or(rules.start.pos.distance(point))
    };
    if !added.is_empty() {
        let mut all: Vec<_> = walkers().collect();
        all.sort_by_key(|it| *it.id);
        let mut requests = merged(all.iter().map(|it| (it.entity, it.area(mesh))), mesh);
        requests.sort_by_cached_key(|(area, _)| remoteness(area.center().into()).to_bits());
        let later = requests.split_off(requests.len().min(mapping.at_load.into()));
        for guard in later.into_iter().flat_map(|(_, guards)| guards) {
            commands.entity(guard).remove::<(NavArea, PendingNavArea)>();
        }
        return start(&mut commands, &mapper, &requests);
    }

    let in_progress = distinct(guards.iter().filter_map(|it| Some(&it.pending?.0))).len();
    let free = usize::from(mapping.at_once.get()).saturating_sub(in_progress);
    let is_in_need = |it: &WalkerItem| {
        it.pending.is_none()
            && (free > 0 || it.patrol.is_added())
            && (it.steering.wanted_area.is_some()
                || it.mapped.is_none() && remoteness(it.state.pos) < mapping.near.0)
    };
    let mut in_need: Vec<_> = walkers().filter(is_in_need).collect();
    if in_need.is_empty() {
        return;
    }
    in_need.sort_by_cached_key(|it| {
        (it.state.alert == Alert::Calm, remoteness(it.state.pos).to_bits(), *it.id)
    });
    let built = distinct(guards.iter().sort::<&Id>().filter_map(|it| Some(&it.mapped?.job)));
    let slack = Vec3A::from(mesh.roam.0.abs() * SHARING_SLACK);
    let mut unserved = Vec::new();
    for guard in in_need {
        let area = guard.area(mesh);
        let least = Aabb3d { min: area.min + slack, max: area.max - slack };
        match built.iter().find(|job| job.area().contains(&least)) {
            Some(&job) => _ = commands.entity(guard.entity).insert(PendingNavArea(job.clone())),
            None => unserved.push((guard.entity, area)),
        }
    }
    let mut requests = merged(unserved.into_iter(), mesh);
    requests.truncate(free);
    start(&mut commands, &mapper, &requests);
    for (area, guards) in requests {
        for guard in guards {
            commands.entity(guard).insert(Unmapped::for_area(area, &clock, mesh));
        }
    }
}

/// For a check of the whole level.
pub fn start_all_navmeshes(mut commands: Commands, mapper: Mapper, guards: Query<Walker>) {
    let mesh = &mapper.guards.mesh;
    let walkers = guards.iter().sort::<&Id>().filter(|it| !it.kind.is_flyer());
    let left = walkers.filter(|it| it.mapped.is_none() && it.pending.is_none());
    start(&mut commands, &mapper, &merged(left.map(|it| (it.entity, it.area(mesh))), mesh));
    for guard in &guards {
        commands.entity(guard.entity).remove::<Unmapped>();
    }
}

impl WalkerItem<'_, '_> {
    /// It may have chased someone far from its post under another authority.
    fn area(&self, tuning: &MeshTuning) -> Aabb3d {
        let area = self.steering.wanted_area.unwrap_or_else(|| home_area(&self.patrol, tuning));
        match area.contains(&Aabb3d::new(self.state.pos, Vec3::ZERO)) || !self.kind.moves.follows {
            true => area,
            false => area.merge(&Aabb3d::new(self.state.pos, tuning.roam.0.abs())),
        }
    }
}

pub(super) fn home_area(patrol: &PatrolRoute, tuning: &MeshTuning) -> Aabb3d {
    let around = |point: &Vec3| Aabb3d::new(*point, tuning.roam.0.abs());
    patrol.route.iter().map(around).fold(around(&patrol.post.pos), |a, b| a.merge(&b))
}

fn distinct<'a>(jobs: impl Iterator<Item = &'a Arc<MapJob>>) -> Vec<&'a Arc<MapJob>> {
    let mut seen = bevy::platform::collections::HashSet::new();
    jobs.filter(|&job| seen.insert(Arc::as_ptr(job))).collect()
}

fn merged(guards: impl Iterator<Item = (Entity, Aabb3d)>, tuning: &MeshTuning) -> Vec<Request> {
    let mut requests: Vec<Request> = Vec::new();
    for (guard, own) in guards {
        let can_share = |area: &Aabb3d| {
            area.intersects(&own)
                && area.merge(&own).half_size().max_element() * 2.0 < tuning.widest.0
        };
        match requests.iter_mut().find(|(area, _)| can_share(area)) {
            Some((area, sharers)) => {
                *area = area.merge(&own);
                sharers.push(guard);
            }
            None => requests.push((own, vec![guard])),
        }
    }
    requests
}

fn start(commands: &mut Commands, mapper: &Mapper, requests: &[Request]) {
    if requests.is_empty() {
        return;
    }
    let jobs = mapper.start(requests.iter().map(|(area, _)| *area));
    for (job, (_, guards)) in jobs.into_iter().zip(requests) {
        for &guard in guards {
            commands.entity(guard).insert(PendingNavArea(job.clone()));
        }
    }
}

/// A client has no maps, and needs them when its server goes.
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
    if pending.iter().any(|it| !it.0.is_finished()) {
        loading.wait();
    }
}

pub fn finish_navmeshes(
    mut commands: Commands,
    clock: Res<Clock>,
    mut guards: Query<(
        Entity,
        &PendingNavArea,
        &PatrolRoute,
        &SimState,
        &mut Steering,
        Option<&Unmapped>,
    )>,
    mut notices: MessageWriter<Notice>,
) {
    let mut fault = None;
    for (guard, PendingNavArea(job), patrol, state, mut steering, unmapped) in &mut guards {
        if unmapped.is_some_and(|until| clock.level_time < until.0) {
            continue;
        }
        let map = job.wait().inspect_err(|&why| fault = Some(why)).ok();
        let [home, own] = [patrol.post.pos, state.pos].map(|feet| map?.island_at(feet));
        steering.island = own.filter(|_| own != home);
        steering.must_replan = steering.wanted_area.take().is_some();
        let area = NavArea { job: job.clone(), home };
        commands.entity(guard).insert(area).remove::<(PendingNavArea, Unmapped)>();
    }
    notices
        .write_batch(fault.map(|why| Notice(format!("Some guards cannot find their way: {why}."))));
}
