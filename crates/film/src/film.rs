//! A recording's stills, arranged so that any moment can be looked up.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{Avatar, Id, PlayerId};

use crate::{Body, Still, Thing};

#[derive(Resource, Default)]
pub struct Film {
    /// Their levels and things have been taken out.
    stills: Vec<Still>,
    scenes: Vec<Scene>,
}

/// The stills of one level.
pub(crate) struct Scene {
    pub first: usize,
    pub level: LevelSource,
    pub player: PlayerId,
    /// Each change to each thing, with the index of its still.
    changes: BTreeMap<Id, Vec<(usize, Option<Thing>)>>,
}

impl Film {
    /// Three hours.
    const MOST_STILLS: usize = 216_000;

    pub fn add(&mut self, mut still: Still) -> Result<(), &'static str> {
        let nth = self.stills.len();
        if nth >= Self::MOST_STILLS {
            return Err("only the first three hours can be shown");
        } else if still.time < self.span().1 {
            return Err("still: it is earlier than the one before");
        }
        if let Some((level, player)) = still.level.take() {
            self.scenes.push(Scene { first: nth, level, player, changes: default() });
        }
        let scene = self.scenes.last_mut().ok_or("still: the first names no level")?;
        for (id, thing) in std::mem::take(&mut still.things) {
            scene.changes.entry(id).or_default().push((nth, thing));
        }
        self.stills.push(still);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.stills.is_empty()
    }

    /// The times of the first still and the last.
    pub fn span(&self) -> (f64, f64) {
        let time = |still: Option<&Still>| still.map_or(0.0, |it| it.time);
        (time(self.stills.first()), time(self.stills.last()))
    }

    /// The time of the still that many after the one that shows at `time`.
    pub fn stepped(&self, time: f64, by: isize) -> f64 {
        let nth = self.index_at(time).saturating_add_signed(by);
        self.stills.get(nth).map_or(self.span().1, |still| still.time)
    }

    /// Those of the `seconds` before `time` that are in the same level, each with its player.
    pub fn before(&self, time: f64, seconds: f64) -> impl Iterator<Item = (&Still, &Avatar)> {
        let (first, last) = (self.index_at(time - seconds), self.index_at(time));
        self.scene_at(time).into_iter().flat_map(move |scene| {
            (first.max(scene.first)..=last).filter_map(move |nth| {
                match &scene.thing(scene.player.into(), nth)?.body {
                    Body::Player(avatar) => Some((&self.stills[nth], &**avatar)),
                    _ => None,
                }
            })
        })
    }

    pub(crate) fn scene_at(&self, time: f64) -> Option<&Scene> {
        let nth = self.index_at(time);
        self.scenes.iter().rfind(|scene| scene.first <= nth)
    }

    pub(crate) fn things_at(&self, time: f64) -> BTreeMap<Id, Thing> {
        let (nth, Some(scene)) = (self.index_at(time), self.scene_at(time)) else {
            return default();
        };
        let (from, to) = (self.stills[nth].time, self.stepped(time, 1));
        let share = ((time - from) / (to - from).max(f64::EPSILON)).clamp(0.0, 1.0) as f32;
        let between = |id| {
            let now = scene.thing(id, nth)?;
            Some((id, now.lerp(scene.thing(id, nth + 1).unwrap_or(now), share)))
        };
        scene.changes.keys().copied().filter_map(between).collect()
    }

    fn index_at(&self, time: f64) -> usize {
        self.stills.partition_point(|still| still.time <= time).saturating_sub(1)
    }
}

impl Scene {
    fn thing(&self, id: Id, nth: usize) -> Option<&Thing> {
        let changes = self.changes.get(&id)?;
        changes[..changes.partition_point(|(at, _)| *at <= nth)].last()?.1.as_ref()
    }
}
