//! A recording's keyframes, arranged so that any moment can be looked up.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{
    avatar::Avatar,
    id::{Id, PlayerId},
    timing::FrameTimes,
};

use crate::keyframe::{EntityKind, EntityState, Keyframe};

#[derive(Resource, Default)]
pub struct Timeline {
    /// Their levels and things have been taken out.
    keyframes: Vec<Keyframe>,
    spans: Vec<LevelSpan>,
}

/// The keyframes of one level.
pub(crate) struct LevelSpan {
    pub first: usize,
    pub level: LevelSource,
    pub player: PlayerId,
    /// Each change to each thing, with the index of its keyframe.
    changes: BTreeMap<Id, Vec<(usize, Option<EntityState>)>>,
}

impl Timeline {
    /// Three hours.
    const MOST_KEYFRAMES: usize = 216_000;

    pub fn add(&mut self, mut keyframe: Keyframe) -> Result<(), &'static str> {
        let nth = self.keyframes.len();
        if nth >= Self::MOST_KEYFRAMES {
            return Err("only the first three hours can be shown");
        } else if keyframe.time < self.span().1 {
            return Err("still: it is earlier than the one before");
        }
        if let Some((level, player)) = keyframe.level.take() {
            self.spans.push(LevelSpan { first: nth, level, player, changes: default() });
        }
        let span = self.spans.last_mut().ok_or("still: the first names no level")?;
        for (id, state) in std::mem::take(&mut keyframe.things) {
            span.changes.entry(id).or_default().push((nth, state));
        }
        self.keyframes.push(keyframe);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.keyframes.is_empty()
    }

    /// The times of the first keyframe and the last.
    pub fn span(&self) -> (f64, f64) {
        let time = |keyframe: Option<&Keyframe>| keyframe.map_or(0.0, |it| it.time);
        (time(self.keyframes.first()), time(self.keyframes.last()))
    }

    /// The time of the keyframe that many after the one that shows at `time`.
    pub fn stepped(&self, time: f64, by: isize) -> f64 {
        let nth = self.index_at(time).saturating_add_signed(by);
        self.keyframes.get(nth).map_or(self.span().1, |keyframe| keyframe.time)
    }

    /// Those of the `seconds` before `time` that are in the same level, each with its player.
    pub fn before(&self, time: f64, seconds: f64) -> impl Iterator<Item = (&Keyframe, &Avatar)> {
        let (first, last) = (self.index_at(time - seconds), self.index_at(time));
        self.span_at(time).into_iter().flat_map(move |span| {
            (first.max(span.first)..=last).filter_map(move |nth| {
                match &span.state(span.player.into(), nth)?.body {
                    EntityKind::Player(avatar) => Some((&self.keyframes[nth], &**avatar)),
                    _ => None,
                }
            })
        })
    }

    /// How the machine that recorded it drew those moments.
    pub fn frame_times(&self, during: RangeInclusive<f64>) -> FrameTimes {
        let first = self.keyframes.partition_point(|it| it.time < *during.start());
        let mut all = FrameTimes::default();
        for keyframe in self.keyframes[first..].iter().take_while(|it| during.contains(&it.time)) {
            all.append(&keyframe.frames);
        }
        all
    }

    pub(crate) fn span_at(&self, time: f64) -> Option<&LevelSpan> {
        let nth = self.index_at(time);
        self.spans.iter().rfind(|span| span.first <= nth)
    }

    pub(crate) fn states_at(&self, time: f64) -> BTreeMap<Id, EntityState> {
        let (nth, Some(span)) = (self.index_at(time), self.span_at(time)) else {
            return default();
        };
        let (from, to) = (self.keyframes[nth].time, self.stepped(time, 1));
        let share = ((time - from) / (to - from).max(f64::EPSILON)).clamp(0.0, 1.0) as f32;
        let between = |id| {
            let now = span.state(id, nth)?;
            Some((id, now.lerp(span.state(id, nth + 1).unwrap_or(now), share)))
        };
        span.changes.keys().copied().filter_map(between).collect()
    }

    fn index_at(&self, time: f64) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.time <= time).saturating_sub(1)
    }
}

impl LevelSpan {
    fn state(&self, id: Id, nth: usize) -> Option<&EntityState> {
        let changes = self.changes.get(&id)?;
        changes[..changes.partition_point(|(at, _)| *at <= nth)].last()?.1.as_ref()
    }
}
