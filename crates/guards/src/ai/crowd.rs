//! Keeps guards out of each other's way and out of players, and away from one that they are fighting.

use bevy::prelude::*;
use parapet_core::{avatar::Avatar, guard::Alert, id::Id, math::horizontal};

use super::{
    agent::Agents,
    components::steering::MoveSpeed,
    context::{AiContext, DT},
};
use crate::data::BodiesTuning;

/// They give way more slowly than they walk, so two who meet in a door pass and never jam.
pub fn keep_apart(
    context: AiContext,
    bodies: Res<BodiesTuning>,
    mut guards: Agents,
    players: Query<(&Id, &Avatar)>,
) {
    let tuning = &context.tuning.movement;
    let mut places: Vec<_> = guards.iter().map(|other| (*other.id, other.state.pos)).collect();
    // From west to east, so that each looks only at a narrow strip.
    places.sort_unstable_by(|a, b| a.1.x.total_cmp(&b.1.x).then(a.0.cmp(&b.0)));
    let players: Vec<_> = players.iter().sort::<&Id>().map(|(id, it)| (*id, it.feet)).collect();
    for mut me in &mut guards {
        let pos = me.state.pos;
        // One who is not fighting lets a player creep right up to it.
        let known = players.iter().filter(|_| me.state.alert == Alert::Fighting);
        let west = places.partition_point(|(_, it)| it.x < pos.x - tuning.spacing.0);
        let crowd = places[west..]
            .iter()
            .take_while(|(_, it)| it.x <= pos.x + tuning.spacing.0)
            .chain(known)
            .filter(|(id, it)| id != me.id && it.distance(pos) < tuning.spacing.0);
        let apart = |(id, other): &(_, Vec3)| {
            horizontal(pos - *other).normalize_or(if id < me.id { Vec3::X } else { Vec3::NEG_X })
        };
        let away: Vec3 = crowd.map(apart).sum();
        if away != Vec3::ZERO {
            // Head on, each steps to its own right.
            let aside = me.steering.direction().cross(Vec3::Y) * f32::from(!me.has_arrived());
            me.shift((away + aside).normalize_or_zero() * tuning.makes_room_at.0 * DT, &context);
        }
        for &(_, feet) in &players {
            let (touch, distance) = (&bodies.touch, me.state.pos.distance(feet));
            let overlap = match me.has_arrived() {
                true => (touch.steps_from.0 - distance).min(tuning.makes_room_at.0 * DT),
                false => touch.keeps_off.0 - distance,
            };
            if overlap > 0.0 {
                let out = horizontal(me.state.pos - feet).normalize_or(Vec3::X);
                me.shift(out * overlap, &context);
                // It can never get to a corner that the player stands on, and has caught up anyway.
                let is_taken = |corner: &Vec3| corner.distance(feet) < touch.body.0;
                if me.steering.pace == MoveSpeed::Run && me.path.front().is_some_and(is_taken) {
                    me.halt();
                }
            }
        }
    }
}
