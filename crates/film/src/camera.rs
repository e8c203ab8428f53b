//! Takes the stills, and keeps those of the last two minutes.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{
    Avatar, Clock, Custody, Guard, GuardPlacement, GunParts, Health, Id, ItemKind, ItemRecord,
    LocalPlayer, Origin, PlayerId, Pose, Probes, Velocity, Verdict,
};
use parapet_guns::Rounds;

use crate::{Body, Still, Thing};

const SECONDS_KEPT: f64 = 120.0;
const MOST_PROBES: usize = 16;
/// Of each of noises and impacts, in one still. A host could send any number.
const MOST_EVENTS: usize = 64;

#[derive(Resource, Default)]
pub struct Reel {
    /// All those that are too old to keep, as one.
    opening: Option<Still>,
    stills: VecDeque<Arc<Still>>,
    /// As the latest still has them.
    things: BTreeMap<Id, Thing>,
    /// What has happened since.
    next: Still,
    is_latest_fresh: bool,
}

impl Reel {
    /// The still of the last frame, if it had one.
    pub fn fresh(&self) -> Option<&Still> {
        self.stills.back().filter(|_| self.is_latest_fresh).map(|still| &**still)
    }

    /// A film that stands alone.
    pub fn clip(&self) -> Vec<Arc<Still>> {
        self.opening.clone().map(Arc::new).into_iter().chain(self.stills.clone()).collect()
    }

    fn is_due(&self, clock: &Clock) -> bool {
        let nth = |time: f64| (time / Still::INTERVAL).floor();
        self.stills.back().is_none_or(|latest| nth(clock.time) > nth(latest.time))
    }
}

pub fn watch_probes(clock: Res<Clock>, reel: Res<Reel>, mut probes: ResMut<Probes>) {
    probes.0 = reel.is_due(&clock).then(default);
}

pub fn keep_probes(mut reel: ResMut<Reel>, mut probes: ResMut<Probes>) {
    let to_centimetre = |point: Vec3| (point * 100.0).round() / 100.0;
    if let Some(Ok(probes)) = probes.0.take().map(|list| list.into_inner()) {
        reel.next.probes = probes.iter().map(|ends| ends.map(to_centimetre)).collect();
        reel.next.probes.dedup();
        reel.next.probes.truncate(MOST_PROBES);
    }
}

type Subject<'a> = (
    &'a Id,
    Option<&'a Health>,
    Option<&'a Avatar>,
    Option<(&'a Guard, &'a GuardPlacement)>,
    Option<(&'a ItemKind, &'a Custody, &'a Pose, &'a Rounds, Option<&'a GunParts>)>,
);

pub fn take_still(
    (clock, level, me): (Res<Clock>, Res<LevelSource>, Res<PlayerId>),
    player: Single<(&Origin, &Velocity), With<LocalPlayer>>,
    subjects: Query<Subject>,
    mut verdicts: MessageReader<Verdict>,
    mut reel: ResMut<Reel>,
) {
    let reel = &mut *reel;
    for verdict in verdicts.read() {
        match *verdict {
            Verdict::Noise { pos, range, .. } => reel.next.noises.push((pos, range)),
            Verdict::Impact { pos, .. } | Verdict::Hit { pos, .. } => reel.next.impacts.push(pos),
            _ => {}
        }
    }
    reel.next.noises.truncate(MOST_EVENTS);
    reel.next.impacts.truncate(MOST_EVENTS);
    if level.is_changed() {
        reel.next.level = Some((level.without_folders(), *me));
        reel.things.clear();
    }
    reel.is_latest_fresh = reel.is_due(&clock);
    if !reel.is_latest_fresh {
        return;
    }
    let now: BTreeMap<_, _> = subjects.iter().filter_map(thing_of).collect();
    let earlier = std::mem::replace(&mut reel.things, now);
    let changed = reel.things.iter().filter(|&(id, thing)| earlier.get(id) != Some(thing));
    let gone = earlier.keys().filter(|id| !reel.things.contains_key(id));
    reel.stills.push_back(Arc::new(Still {
        time: clock.time,
        origin: **player.0,
        velocity: **player.1,
        things: changed
            .map(|(&id, it)| (id, Some(it.clone())))
            .chain(gone.map(|&id| (id, None)))
            .collect(),
        ..std::mem::take(&mut reel.next)
    }));
    while let Some(oldest) = reel.stills.pop_front_if(|it| it.time < clock.time - SECONDS_KEPT) {
        reel.opening.get_or_insert_default().absorb(&oldest);
    }
}

fn thing_of((&id, health, avatar, guard, item): Subject) -> Option<(Id, Thing)> {
    let body = match (avatar, guard, item) {
        (Some(&avatar), ..) => Body::Player(avatar.into()),
        (_, Some((&guard, placement)), _) => Body::Guard(guard, placement.kind.clone()),
        (.., Some((kind, &custody, &pose, rounds, parts))) => Body::Item(
            ItemRecord { id, kind: kind.clone(), custody, pose, rounds: **rounds },
            parts.copied().unwrap_or_default(),
        ),
        _ => health.map(|_| Body::Fixture)?,
    };
    Some((id, Thing { body, health: health.map(|it| it.current) }))
}
