//! The authority's judgement of each goal and checkpoint.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Stalled},
    damage::Health,
    id::Id,
    item::{CORE, Loot, Ownership, ThingRecords},
    math::Side,
    mechanism::{Mechanism, MechanismPlacement},
    mission::{Console, ConsoleWork, Cradle, Goal, Mission, Progress},
    time::Clock,
    units::{Metres, Xyz},
};

use crate::tuning::MissionTuning;

type Players<'w, 's> =
    Query<'w, 's, (&'static Id, &'static Avatar, &'static Health), Without<Stalled>>;

fn on_their_feet<'a>(players: &'a Players) -> impl Iterator<Item = &'a Avatar> {
    players.iter().filter(|(.., health)| !health.is_down()).map(|(_, avatar, _)| avatar)
}

fn is_anyone_at(players: &Players, at: Xyz, radius: Metres) -> bool {
    on_their_feet(players).any(|avatar| avatar.feet.distance(at.0) < radius.0)
}

pub fn release_core(
    mission: Single<(&Mission, &mut Progress)>,
    cradle: Single<&Cradle>,
    mut loot: MessageWriter<Loot>,
) {
    let (mission, mut progress) = mission.into_inner();
    if mission.objective(&progress).is_some_and(|it| matches!(it.goal, Goal::Take(_)))
        && !std::mem::replace(&mut progress.is_core_out, true)
    {
        loot.write(Loot::Thing(CORE.into(), cradle.rest));
    }
}

pub fn work_consoles(
    (clock, tuning): (Res<Clock>, Res<MissionTuning>),
    mission: Single<(&Mission, &mut Progress)>,
    players: Players,
    consoles: Query<&Console>,
) {
    let (mission, mut progress) = mission.into_inner();
    let (spots, takes, lasts) = match mission.objective(&progress).map(|it| &it.goal) {
        Some(Goal::Work { consoles, takes, lasts, .. }) => (consoles, takes, *lasts),
        Some(Goal::Patch { terminals, takes }) => (terminals, takes, None),
        _ => return,
    };
    let present = progress.objective;
    progress.consoles.resize(spots.len(), default());
    for console in consoles.iter().filter(|console| console.objective == present) {
        let is_at_it = |avatar: &&Avatar| {
            Side::BOTH.iter().any(|&side| tuning.console.is_touching(&avatar.hands[side], console))
        };
        let workers = on_their_feet(&players).filter(is_at_it).count();
        let work = &mut progress.consoles[console.index];
        if work.share < 1.0 {
            work.share =
                (work.share + workers as f32 * clock.dt / takes.0.max(f32::EPSILON)).min(1.0);
        } else if lasts.is_some_and(|lasts| work.done_for > lasts.0) {
            *work = ConsoleWork::default();
        } else {
            work.done_for += clock.dt;
        }
    }
}

pub fn pass_checkpoints(mission: Single<(&Mission, &mut Progress)>, players: Players) {
    let (mission, mut progress) = mission.into_inner();
    let is_reached = |nth: &usize| {
        let (radius, spot) = mission.checkpoints[*nth];
        is_anyone_at(&players, spot.at, radius)
    };
    // Of two that are stood in at once, the later is the better to come back to.
    progress.checkpoint = (0..mission.checkpoints.len()).rfind(is_reached).or(progress.checkpoint);
}

pub fn meet_goal(
    tuning: Res<MissionTuning>,
    mission: Single<(&Mission, &mut Progress)>,
    (things, mechanisms): (Res<ThingRecords>, Query<(&MechanismPlacement, &Mechanism)>),
    players: Players,
) {
    let (mission, mut progress) = mission.into_inner();
    let Some(objective) = mission.objective(&progress) else {
        return;
    };
    let is_on = |place: Vec3, at: Xyz, radius: Metres| {
        place.distance(at.0) < radius.0 && at.0.y - place.y < tuning.goal_depth.0
    };
    let core = things.named(CORE).next();
    let is_met = match objective.goal {
        Goal::Reach { at, radius } => is_anyone_at(&players, at, radius),
        Goal::Leave { at, radius } => {
            let is_in = on_their_feet(&players).map(|avatar| is_on(avatar.feet, at, radius));
            is_in.reduce(|all, it| all && it).unwrap_or(false)
        }
        Goal::Operate(ref names) => names
            .iter()
            .all(|name| mechanisms.iter().any(|(it, state)| it.is_named(name) && state.is_on)),
        Goal::Work { .. } | Goal::Patch { .. } => {
            progress.consoles.iter().all(|work| work.share >= 1.0)
        }
        Goal::Take(_) => core.is_some_and(|core| matches!(core.ownership, Ownership::Carried(_))),
        Goal::Deliver { at, radius } => {
            let place = core.and_then(|core| match core.ownership {
                Ownership::Carried(by) => {
                    players.iter().find(|(id, ..)| id.maker() == by).map(|it| it.1.feet)
                }
                Ownership::Resting => Some(core.pose.pos),
                Ownership::Loose(_) | Ownership::Seated(_) => None,
            });
            place.is_some_and(|place| is_on(place, at, radius))
        }
    };
    if is_met {
        progress.objective += 1;
        progress.consoles.clear();
    }
}
