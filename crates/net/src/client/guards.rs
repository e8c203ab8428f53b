//! Draws the server's guards a little in the past, and tells the clock which moment that is.

use bevy::prelude::*;
use parapet_core::{guard::Guard, id::Id, time::Clock};

use super::{
    Connection,
    playback::{Playhead, Samples},
};
use crate::guards::PackedGuard;

/// Seconds in the past, so that one of a guard's turns may be lost.
const DELAY: f64 = 0.22;

/// What a player has heard of the server's guards.
#[derive(Default)]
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
    mut clock: ResMut<Clock>,
    connection: ResMut<Connection>,
    mut guards: Query<(&Id, &mut Guard)>,
) {
    let Connection { feed, dt, began_at, .. } = connection.into_inner();
    feed.guards.resize_with(guards.count(), default);
    let Some(newest) = feed.newest else {
        return;
    };
    let time = feed.playhead.advance(*dt, newest, DELAY);
    clock.server_time_drawn = Some(time);
    clock.level_time = time - *began_at;
    for ((_, mut guard), samples) in guards.iter_mut().sort::<&Id>().zip(&mut feed.guards) {
        if let Some((from, to, fraction)) = samples.around(time) {
            *guard = from.lerp(*to, fraction);
        }
    }
}
