//! Takes the keyframes, and keeps those of the last two minutes.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::{LocalPlayer, Origin, Velocity},
    damage::Health,
    guard::{Guard, GuardPlacement},
    id::{Id, PlayerId},
    item::{GunParts, ItemKind, ItemRecord, Ownership},
    level::{Broken, Dormant},
    math::Pose,
    mechanism::Mechanism,
    physics::Probes,
    security::{Alarm, Power},
    time::Clock,
    timing::FrameTiming,
};
use parapet_guns::Rounds;

use crate::keyframe::{EntityKind, EntityState, Keyframe};

const SECONDS_KEPT: f64 = 120.0;
const MOST_PROBES: usize = 16;
/// Of each of noises, impacts and frames, in one keyframe. A host or a pause could bring any number.
const MOST_EVENTS: usize = 64;

#[derive(Resource, Default)]
pub struct ReplayBuffer {
    /// All those that are too old to keep, as one.
    opening: Option<Keyframe>,
    keyframes: VecDeque<Arc<Keyframe>>,
    /// As the latest keyframe has them.
    things: BTreeMap<Id, EntityState>,
    /// What has happened since.
    next: Keyframe,
    is_latest_fresh: bool,
}

impl ReplayBuffer {
    /// The keyframe of the last frame, if it had one.
    pub fn fresh(&self) -> Option<&Keyframe> {
        self.keyframes.back().filter(|_| self.is_latest_fresh).map(|keyframe| &**keyframe)
    }

    /// A timeline that stands alone.
    pub fn clip(&self) -> Vec<Arc<Keyframe>> {
        self.opening.clone().map(Arc::new).into_iter().chain(self.keyframes.clone()).collect()
    }

    /// Gives those that differ from the latest keyframe. Most do not, and are not copied.
    fn note_changes(
        &mut self,
        now: impl Iterator<Item = (Id, EntityState)>,
    ) -> BTreeMap<Id, Option<EntityState>> {
        let (mut changes, mut present) = (BTreeMap::new(), Vec::with_capacity(self.things.len()));
        for (id, state) in now {
            present.push(id);
            if self.things.get(&id) != Some(&state) {
                self.things.insert(id, state.clone());
                changes.insert(id, Some(state));
            }
        }
        present.sort_unstable();
        let gone = self.things.extract_if(.., |id, _| present.binary_search(id).is_err());
        changes.extend(gone.map(|(id, _)| (id, None)));
        changes
    }

    fn is_due(&self, clock: &Clock) -> bool {
        let nth = |time: f64| (time / Keyframe::INTERVAL).floor();
        self.keyframes.back().is_none_or(|latest| nth(clock.time) > nth(latest.time))
    }
}

pub fn watch_probes(clock: Res<Clock>, buffer: Res<ReplayBuffer>, mut probes: ResMut<Probes>) {
    probes.0 = buffer.is_due(&clock).then(default);
}

pub fn keep_probes(mut buffer: ResMut<ReplayBuffer>, mut probes: ResMut<Probes>) {
    let to_centimetre = |point: Vec3| (point * 100.0).round() / 100.0;
    if let Some(Ok(probes)) = probes.0.take().map(|list| list.into_inner()) {
        buffer.next.probes = probes.iter().map(|ends| ends.map(to_centimetre)).collect();
        buffer.next.probes.dedup();
        buffer.next.probes.truncate(MOST_PROBES);
    }
}

pub fn keep_frame_times(mut frames: MessageReader<FrameTiming>, mut buffer: ResMut<ReplayBuffer>) {
    for frame in frames.read() {
        if buffer.next.frames.cpu_ms.len() < MOST_EVENTS {
            buffer.next.frames.push(frame);
        }
    }
}

type KeyframeData<'a> = (
    &'a Id,
    Option<&'a Health>,
    Option<&'a Avatar>,
    Option<(&'a Guard, &'a GuardPlacement)>,
    Option<(&'a ItemKind, &'a Ownership, &'a Pose, &'a Rounds, Option<&'a GunParts>)>,
    (Option<&'a Mechanism>, Option<&'a Broken>, Option<&'a Power>),
);

pub fn take_keyframe(
    (clock, level, alarm): (Res<Clock>, Res<LevelSource>, Res<Alarm>),
    player: Single<(&Origin, &Velocity, &PlayerId), With<LocalPlayer>>,
    subjects: Query<KeyframeData, Without<Dormant>>,
    mut verdicts: MessageReader<Verdict>,
    mut buffer: ResMut<ReplayBuffer>,
) {
    let buffer = &mut *buffer;
    for verdict in verdicts.read() {
        match *verdict {
            Verdict::Noise { pos, range, .. } => buffer.next.noises.push((pos, range)),
            Verdict::Impact { pos, .. } | Verdict::Hit { pos, .. } => buffer.next.impacts.push(pos),
            _ => {}
        }
    }
    buffer.next.noises.truncate(MOST_EVENTS);
    buffer.next.impacts.truncate(MOST_EVENTS);
    if level.is_changed() {
        buffer.next.level = Some((level.without_folders(), *player.2));
        buffer.things.clear();
    }
    buffer.is_latest_fresh = buffer.is_due(&clock);
    if !buffer.is_latest_fresh {
        return;
    }
    let things = buffer.note_changes(subjects.iter().filter_map(state_of));
    buffer.keyframes.push_back(Arc::new(Keyframe {
        time: clock.time,
        origin: **player.0,
        velocity: **player.1,
        alarm: *alarm,
        things,
        ..std::mem::take(&mut buffer.next)
    }));
    while let Some(oldest) = buffer.keyframes.pop_front_if(|it| it.time < clock.time - SECONDS_KEPT)
    {
        buffer.opening.get_or_insert_default().absorb(&oldest);
    }
}

fn state_of(
    (&id, health, avatar, guard, item, (mechanism, broken, power)): KeyframeData,
) -> Option<(Id, EntityState)> {
    let body = match (avatar, guard, item) {
        (Some(&avatar), ..) => EntityKind::Player(avatar.into()),
        (_, Some((&guard, placement)), _) => EntityKind::Guard(guard, placement.kind.clone()),
        (.., Some((kind, &ownership, &pose, rounds, parts))) => EntityKind::Item(
            ItemRecord { id, kind: kind.clone(), ownership, pose, rounds: **rounds },
            parts.copied().unwrap_or_default(),
        ),
        _ if broken.is_some() => EntityKind::Broken,
        _ => mechanism
            .copied()
            .map(EntityKind::Mechanism)
            .or(power.map(|it| EntityKind::Device(it.is_on)))
            .or(health.map(|_| EntityKind::Fixture))?,
    };
    Some((id, EntityState { body, health: health.map(|it| it.current) }))
}
