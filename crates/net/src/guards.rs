//! Guards, from the server to the players: each ten times a second, or six in a large fight.

use bevy::prelude::*;
use parapet_core::{
    guard::{Activity, Alert, Guard},
    id::Id,
    math::shortest_turn,
};
use serde::{Deserialize, Serialize};

use crate::packing::{Point, pack_angle, unpack_angle};

/// About what one guard takes.
const BYTES: f32 = 14.0;
/// Between a guard's turns: when there is room, and when there is none.
const BATCHES: (f32, f32) = (3.0, 5.0);
/// A guard's focus, and a dead guard at all, is sent on one in this many of its turns.
const SLOW_TURNS: usize = 5;
/// Keeps a batch within one packet. With more guards, each is sent less often.
const MOST_IN_BATCH: f32 = 32.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct PackedGuard {
    /// Its place among the guards, in the order of their ids.
    pub index: u16,
    pos: Point<100>,
    /// The fields of [`WIDTHS`], from the lowest bit.
    bits: [u8; 6],
    focus: Option<Point<10>>,
}

/// Heading, gaze yaw, gaze pitch, alert, activity, ducking, a body found, a focus, suspicion,
/// disarmed. A pitch spans half a turn, so it is doubled.
const WIDTHS: [u32; 10] = [8, 13, 12, 3, 3, 1, 1, 1, 5, 1];
/// Radians. Straight up and straight down would be sent alike.
const STEEPEST: f32 = 1.569;
const FULL_SUSPICION: f32 = 31.0;

impl PackedGuard {
    fn new(index: usize, guard: &Guard, with_focus: bool) -> Self {
        let fields = [
            pack_angle(guard.heading, WIDTHS[0]),
            pack_angle(guard.gaze.x, WIDTHS[1]),
            pack_angle(2.0 * guard.gaze.y.clamp(-STEEPEST, STEEPEST), WIDTHS[2]),
            guard.alert as u32,
            guard.activity as u32,
            guard.is_ducking.into(),
            guard.has_found_body.into(),
            guard.focus.is_some().into(),
            (guard.suspicion.min(1.0) * FULL_SUSPICION).ceil() as u32,
            guard.is_disarmed.into(),
        ];
        let last_first = fields.into_iter().zip(WIDTHS).rev();
        let bytes = last_first
            .fold(0, |bits, (field, width)| bits << width | u64::from(field))
            .to_le_bytes();
        Self {
            index: index as u16,
            pos: Point::new(guard.pos),
            bits: std::array::from_fn(|nth| bytes[nth]),
            focus: guard.focus.filter(|_| with_focus).map(Point::new),
        }
    }

    pub fn unpack(&self, earlier_focus: Option<Vec3>) -> Option<Guard> {
        let mut bits = self.bits.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let [heading, yaw, pitch, alert, activity, ducking, body, focus, suspicion, disarmed] =
            WIDTHS.map(|width| {
                let field = bits as u32 % (1 << width);
                bits >>= width;
                field
            });
        Some(Guard {
            pos: self.pos.get(),
            heading: unpack_angle(heading, WIDTHS[0]),
            gaze: Vec2::new(
                unpack_angle(yaw, WIDTHS[1]),
                shortest_turn(0.0, unpack_angle(pitch, WIDTHS[2])) / 2.0,
            ),
            alert: *Alert::ALL.get(alert as usize)?,
            activity: *Activity::ALL.get(activity as usize)?,
            is_ducking: ducking > 0,
            has_found_body: body > 0,
            is_disarmed: disarmed > 0,
            suspicion: suspicion as f32 / FULL_SUSPICION,
            focus: self.focus.map(Point::get).or(earlier_focus).filter(|_| focus > 0),
        })
    }
}

/// Whose turn it is to be sent.
#[derive(Default)]
pub struct SendQueue {
    /// Turns taken, and the share of another that is owed.
    taken: usize,
    owed: f32,
}

impl SendQueue {
    /// For one batch, which has `room` bytes left.
    pub fn pack(&mut self, guards: &Query<(&Id, &Guard)>, room: f32) -> Vec<PackedGuard> {
        let guards: Vec<_> = guards.iter().sort::<&Id>().map(|(_, guard)| guard).collect();
        let living = guards.iter().filter(|guard| !guard.alert.is_down()).count();
        let batches = (living as f32 * BYTES / room.max(1.0)).clamp(BATCHES.0, BATCHES.1);
        self.owed += (guards.len() as f32 / batches).min(MOST_IN_BATCH);
        let turns = self.taken..self.taken + self.owed as usize;
        (self.taken, self.owed) = (turns.end, self.owed.fract());
        let due = turns.filter_map(|turn| {
            let (lap, index) = (turn / guards.len(), turn % guards.len());
            let is_slow_turn = (lap + index).is_multiple_of(SLOW_TURNS);
            (is_slow_turn || !guards[index].alert.is_down())
                .then(|| PackedGuard::new(index, guards[index], is_slow_turn))
        });
        due.collect()
    }
}
