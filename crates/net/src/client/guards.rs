//! Draws the server's guards a little in the past, and tells the clock which moment that is.

use bevy::prelude::*;
use parapet_core::{guard::Guard, id::Id, time::Clock};

use super::connection::Connection;

/// Seconds in the past, so that one of a guard's turns may be lost.
const DELAY: f64 = 0.22;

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
