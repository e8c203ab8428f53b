//! The jump button: off the ground, up onto a ledge, or off a wall.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, cue::CueKind, input::Action};

use super::{
    climb::Climb,
    ledge,
    power::PowerDrain,
    vault::{self, Approach},
    walk::SpeedLimit,
};
use crate::mover::Moving;

/// Forgiveness on either side of a jump. Each holds the seconds that are left of it.
#[derive(Component, Default)]
pub struct JumpGrace {
    ground: Option<f32>,
    wall: Option<(f32, Vec3)>,
    press: Option<f32>,
}

impl JumpGrace {
    pub fn is_waiting(&self) -> bool {
        self.press.is_some()
    }
}

pub fn jump(
    moving: &mut Moving,
    grace: &mut JumpGrace,
    limit: &mut SpeedLimit,
    (climb, approach): (&mut Climb, &Approach),
    drain: &mut PowerDrain,
) {
    let (dt, coyote_time) = (moving.clock.dt, moving.tuning.coyote_time.0);
    let run_down = |left: f32| Some(left - dt).filter(|left| *left >= 0.0);
    let has_ground = moving.is_standing() || moving.me.footing.is_wedged || climb.is_hanging();
    grace.ground = has_ground.then_some(coyote_time).or(grace.ground.and_then(run_down));
    let earlier_wall = grace.wall.and_then(|(left, normal)| Some((run_down(left)?, normal)));
    grace.wall = moving.me.wall.normal.map(|normal| (coyote_time, normal)).or(earlier_wall);

    let was_waiting = grace.is_waiting();
    let is_pressed = moving.me.wish.pressed(moving.input, Action::Jump);
    grace.press =
        is_pressed.then_some(moving.tuning.jump_buffer.0).or(grace.press.and_then(run_down));
    // A held button pulls up too, for a player who is heading for the ledge.
    let is_reaching =
        moving.input.holds(Action::Jump) && moving.me.wish.way.dot(moving.facing()) > 0.0;
    if !grace.is_waiting() {
        if is_reaching
            && moving.me.wall.normal.is_some()
            && moving.me.velocity.y < moving.tuning.ledge.pull_speed.0 / 2.0
        {
            ledge::try_pull_up(moving, climb);
        }
        if was_waiting && !moving.input.holds(Action::Hover) {
            moving.refuse("no_footing");
        }
        return;
    }

    if !moving.is_standing() && ledge::try_pull_up(moving, climb) {
        // It has made its own cue.
    } else if grace.ground.is_some() {
        let was_standing = moving.is_standing();
        climb.let_go(moving);
        leap(moving, limit);
        if was_standing {
            vault::try_by_jump(moving, climb, approach);
        }
    } else if let Some((_, normal)) = grace.wall {
        kick_off_wall(moving, normal, drain);
    } else {
        // A press that is too early for any landing is refused now, and not when it expires.
        if is_pressed && !is_landing_soon(moving) {
            grace.press = None;
            if !moving.input.pressed(Action::Hover)
                || matches!(*moving.me.mode, Mode::Glide | Mode::Grapple)
            {
                moving.refuse("no_footing");
            }
        }
        return;
    }
    *grace = JumpGrace::default();
}

fn leap(moving: &mut Moving, limit: &mut SpeedLimit) {
    let (mass, hop) = (moving.mass(), &moving.tuning.hop);
    if mass.hops && moving.me.footing.since_landing <= hop.window.0 {
        limit.hop_bonus = (limit.hop_bonus + hop.gain.0).min(hop.most.0);
    }
    moving.me.velocity.y =
        moving.me.velocity.y.max(mass.jump_speed.0 + moving.climb_rate().max(0.0));
    moving.me.footing.floor = None;
    moving.cue(CueKind::Jump);
}

fn kick_off_wall(moving: &mut Moving, normal: Vec3, drain: &mut PowerDrain) {
    let (tuning, me) = (&moving.tuning.wall, &mut moving.me);
    // Height goes as the square of speed, and it is the height that the meter scales.
    me.velocity.y = me.velocity.y.max(tuning.jump_up.0 * me.meters.power.sqrt());
    let outward = me.velocity.dot(normal);
    **me.velocity += normal * (tuning.jump_off.0 - outward).max(0.0);
    drain.spend(&mut me.meters, tuning.jump_cost.0);
    (me.wall.normal, me.wall.ignored_for) = (None, tuning.ignored_after_jump.0);
    moving.cue(CueKind::WallJump);
}

/// Whether the feet could meet something before a buffered press runs out.
fn is_landing_soon(moving: &Moving) -> bool {
    let (body, buffer) = (&moving.me.body, moving.tuning.jump_buffer.0);
    let (capsule, centre) = body.capsule();
    // The capsule floats a step above the feet, and a second step allows for gravity.
    let ahead = **moving.me.velocity * buffer + Vec3::NEG_Y * 2.0 * body.step_height;
    moving.me.velocity.y <= 0.0 && moving.solids.sweep(&capsule, centre, ahead).is_some()
}
