//! Where a body lies. Machines never drop or drag one quite alike, so the authority says where it
//! has come to rest, and the others bring theirs round to that.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    guard::Guard,
    id::Id,
    math::Pose,
    physics::CargoMoved,
    time::{Clock, ease_fraction},
};

use super::drag::{Players, hands_on};
use crate::{ai::SimState, animation::Ragdoll, data::BodiesTuning};

/// Metres. A body that is this near to where it should be is there.
const THERE: f32 = 1e-3;
/// In a replay, one that is this far from its guard's place is put there.
const ELSEWHERE: f32 = 1.0;

/// As the authority last said. It may come before the body does, to a newcomer.
#[derive(Component, Default)]
pub struct RestPose {
    parts: Vec<Pose>,
    /// Seconds until the body is brought round to it.
    wait: f32,
    /// It has lain so here, so if it moves now, that is news.
    is_reached: bool,
}

pub fn announce_rest(
    newcomers: Query<(), Added<Avatar>>,
    mut bodies: Query<(&Id, &Ragdoll, &mut RestPose, &mut SimState)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for (&guard, body, mut rest, mut state) in
        bodies.iter_mut().sort::<&Id>().filter(|it| it.1.is_still())
    {
        if rest.parts != body.parts() || !newcomers.is_empty() {
            rest.parts = body.parts().to_vec();
            state.now.pos = body.place();
            state.before = state.now;
            verdicts.write(Verdict::Lies { guard, parts: rest.parts.clone() });
        }
    }
}

/// A still body rides a lift on every machine, so the authority speaks only once that has stopped.
pub fn carry_bodies(
    mut commands: Commands,
    mut moves: MessageReader<CargoMoved>,
    mut bodies: Query<(&mut Ragdoll, &mut RestPose)>,
) {
    for &CargoMoved { space, travel, has_stopped } in moves.read() {
        for (mut body, mut rest) in
            bodies.iter_mut().filter(|it| it.0.is_still() && space.contains(it.0.middle()))
        {
            body.shift(travel, &mut commands);
            rest.parts = if has_stopped { Vec::new() } else { body.parts().to_vec() };
        }
    }
}

/// So that other guards notice it where it is.
pub fn place_dragged(players: Players, mut bodies: Query<(&Id, &Ragdoll, &mut SimState)>) {
    for (_, body, mut state) in
        bodies.iter_mut().filter(|it| hands_on(*it.0, &players).next().is_some())
    {
        state.now.pos = body.place();
        state.before = state.now;
    }
}

pub fn follow_rest(
    mut commands: Commands,
    (clock, tuning, players): (Res<Clock>, Res<BodiesTuning>, Players),
    mut verdicts: MessageReader<Verdict>,
    mut guards: Query<(&Id, &mut RestPose, Option<&mut Ragdoll>)>,
) {
    for verdict in verdicts.read() {
        match verdict {
            Verdict::Lies { guard, parts } => {
                for (_, mut rest, _) in guards.iter_mut().filter(|it| it.0 == guard) {
                    *rest = RestPose { parts: parts.clone(), ..default() };
                }
            }
            // It has been woken.
            Verdict::Health { of, health } if *health > 0.0 => {
                guards.iter_mut().filter(|it| it.0 == of).for_each(|mut it| it.1.parts.clear());
            }
            Verdict::Retry { .. } => guards.iter_mut().for_each(|mut it| it.1.parts.clear()),
            _ => {}
        }
    }
    for (&id, mut rest, body) in &mut guards {
        let Some(mut body) = body.filter(|it| it.parts().len() == rest.parts.len()) else {
            continue;
        };
        let is_held = hands_on(id, &players).next().is_some();
        rest.wait = match is_held || !body.is_still() && rest.is_reached {
            true => tuning.drag.goes_back_after.0,
            false => rest.wait - clock.dt,
        };
        rest.is_reached |= body.parts() == rest.parts;
        if rest.wait <= 0.0 && body.parts() != rest.parts {
            let share = ease_fraction(clock.dt, tuning.drag.agrees_in.0);
            let pairs = || body.parts().iter().zip(&rest.parts);
            let is_there = pairs().all(|(now, wanted)| now.pos.distance(wanted.pos) < THERE);
            let parts = pairs()
                .map(|(now, &wanted)| if is_there { wanted } else { now.lerp(wanted, share) })
                .collect();
            body.lay(parts, &mut commands);
        }
    }
}

/// A keyframe has only the guard's place.
pub fn follow_keyframes(
    mut commands: Commands,
    players: Players,
    mut bodies: Query<(&Id, &Guard, &mut Ragdoll)>,
) {
    for (&id, guard, mut body) in bodies.iter_mut().filter(|it| it.2.is_still()) {
        let off = guard.pos - body.place();
        if off.length() > ELSEWHERE && hands_on(id, &players).next().is_none() {
            body.shift(off, &mut commands);
        }
    }
}
