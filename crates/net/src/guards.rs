//! Guards, from the server to the players: each ten times a second, in about 15 bytes.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{Activity, Alert, Clock, Guard, Id};
use serde::{Deserialize, Serialize};

use crate::{
    client::Pace,
    playback::{Playhead, Samples},
};

/// Each batch carries one in this many guards.
const TURNS: u64 = 3;
/// A guard's focus, and a dead guard at all, is sent on one in this many of its turns.
const SLOW_TURNS: u64 = 5;
/// Keeps a batch within one packet. With more guards, each is sent less often.
const MOST_IN_BATCH: usize = 32;
/// Seconds in the past at which guards are drawn, so that one of their turns may be lost.
const DELAY: f64 = 0.24;
const STEPS_IN_METRE: f32 = 100.0;

const ALERTS: [Alert; 5] =
    [Alert::Calm, Alert::Suspicious, Alert::Searching, Alert::Fighting, Alert::Dead];
const ACTIVITIES: [Activity; 5] =
    [Activity::Idle, Activity::Aiming, Activity::Firing, Activity::Reloading, Activity::Radioing];

#[derive(Clone, Serialize, Deserialize)]
pub struct PackedGuard {
    /// Its place among the guards, in the order of their ids.
    index: u16,
    pos: IVec3,
    heading: u8,
    gaze: [[u8; 2]; 2],
    /// From the lowest: three bits of alert, three of activity, ducking, and a body found.
    flags: u8,
    suspicion: u8,
    focus: Focus,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Focus {
    Nothing,
    Unchanged,
    At(IVec3),
}

fn pack_point(point: Vec3) -> IVec3 {
    (point * STEPS_IN_METRE).round().as_ivec3()
}

impl PackedGuard {
    fn new(index: usize, guard: &Guard, with_focus: bool) -> Self {
        let angle = |radians: f32| (radians.rem_euclid(TAU) / TAU * 65536.0) as u16;
        Self {
            index: index as u16,
            pos: pack_point(guard.pos),
            heading: (angle(guard.heading).wrapping_add(128) >> 8) as u8,
            gaze: guard.gaze.to_array().map(|it| angle(it).to_le_bytes()),
            flags: guard.alert as u8
                | (guard.activity as u8) << 3
                | u8::from(guard.is_ducking) << 6
                | u8::from(guard.has_found_body) << 7,
            suspicion: (guard.suspicion * 255.0) as u8,
            focus: match guard.focus {
                None => Focus::Nothing,
                Some(point) if with_focus => Focus::At(pack_point(point)),
                Some(_) => Focus::Unchanged,
            },
        }
    }

    fn unpack(&self, earlier_focus: Option<Vec3>) -> Option<Guard> {
        let angle = |steps: u16| f32::from(steps.cast_signed()) / 65536.0 * TAU;
        Some(Guard {
            pos: self.pos.as_vec3() / STEPS_IN_METRE,
            heading: angle(u16::from(self.heading) << 8),
            gaze: self.gaze.map(|bytes| angle(u16::from_le_bytes(bytes))).into(),
            alert: *ALERTS.get(usize::from(self.flags & 7))?,
            activity: *ACTIVITIES.get(usize::from(self.flags >> 3 & 7))?,
            is_ducking: self.flags >> 6 & 1 > 0,
            has_found_body: self.flags >> 7 > 0,
            suspicion: f32::from(self.suspicion) / 255.0,
            focus: match self.focus {
                Focus::Nothing => None,
                Focus::Unchanged => earlier_focus,
                Focus::At(point) => Some(point.as_vec3() / STEPS_IN_METRE),
            },
        })
    }
}

/// Those whose turn it is in that batch.
pub fn pack(guards: &Query<(&Id, &Guard)>, batch: u64) -> Vec<PackedGuard> {
    let turns = TURNS.max(guards.count().div_ceil(MOST_IN_BATCH) as u64);
    let due = guards.iter().sort::<&Id>().enumerate().filter_map(|(index, (_, guard))| {
        let count = batch + index as u64;
        let is_slow_turn = (count / turns).is_multiple_of(SLOW_TURNS);
        (count.is_multiple_of(turns) && (is_slow_turn || guard.alert != Alert::Dead))
            .then(|| PackedGuard::new(index, guard, is_slow_turn))
    });
    due.collect()
}

/// What a player has heard of the server's guards.
#[derive(Resource, Default)]
pub struct GuardFeed {
    /// In the order of their ids.
    guards: Vec<Samples<Guard>>,
    newest: Option<f64>,
    playhead: Playhead,
}

impl GuardFeed {
    pub fn receive(&mut self, time: f64, batch: &[PackedGuard]) {
        self.newest = Some(self.newest.map_or(time, |newest| newest.max(time)));
        for packed in batch {
            if let Some(samples) = self.guards.get_mut(usize::from(packed.index))
                && let Some(guard) = packed.unpack(samples.newest().and_then(|(_, it)| it.focus))
            {
                samples.insert(time, guard);
            }
        }
    }
}

pub fn draw_guards(
    pace: Res<Pace>,
    mut clock: ResMut<Clock>,
    mut feed: ResMut<GuardFeed>,
    mut guards: Query<(&Id, &mut Guard)>,
) {
    feed.guards.resize_with(guards.count(), default);
    let Some(newest) = feed.newest else {
        return;
    };
    let time = feed.playhead.advance(pace.dt, newest - DELAY);
    clock.server_time_drawn = Some(time);
    for ((_, mut guard), samples) in guards.iter_mut().sort::<&Id>().zip(&mut feed.guards) {
        if let Some((from, to, fraction)) = samples.around(time) {
            *guard = from.lerp(*to, fraction);
        }
    }
}
