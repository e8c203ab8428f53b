//! Decides which move has the player, and tells everyone else.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Mode, Moves, Rope},
    cue::CueKind,
    input::Action,
};

use crate::{
    mover::Moving,
    moves::{
        climb::Climb, glide::Glider, grapple::Grapple, hover, jump::JumpGrace, slide, wall_run,
    },
    step_cycle::StepCycle,
};

/// The first that applies wins.
pub fn choose_mode(moving: &mut Moving, grapple: &Grapple, climb: &Climb, grace: &JumpGrace) {
    let is_standing = moving.is_standing();
    let mode = if moving.me.wish.is_down {
        Mode::Down
    } else if let Some(mode) = climb.mode() {
        mode
    } else if grapple.rope.is_some() {
        Mode::Grapple
    } else if !is_standing && moving.input.holds(Action::Glide) {
        Mode::Glide
    } else if hover::applies(moving, grace) {
        Mode::Hover
    } else if is_standing && slide::applies(moving) {
        Mode::Slide
    } else if is_standing {
        Mode::Ground
    } else if wall_run::applies(moving) {
        Mode::Wall
    } else {
        Mode::Air
    };
    if std::mem::replace(&mut *moving.me.mode, mode) != mode {
        match mode {
            Mode::Slide => moving.cue(CueKind::Slide),
            Mode::Hover => moving.cue(CueKind::Hover),
            Mode::Wall if !climb.is_active() => moving.cue(CueKind::WallTouch),
            _ => {}
        }
    }
}

pub fn describe(moving: &Moving, grapple: &Grapple, glider: &Glider, cycle: &StepCycle) -> Moves {
    let slack = grapple.slack(moving.middle()).unwrap_or(0.0).max(0.0);
    let step = Vec3::Y * moving.me.body.step_height;
    Moves {
        cloak: moving.avatar.moves.cloak,
        mode: *moving.me.mode,
        mass: *moving.me.mass,
        rope: grapple.rope.map(|rope| Rope { slack, ..rope }),
        wall: moving.me.wall.normal.filter(|_| *moving.me.mode == Mode::Wall),
        is_sneaking: moving.me.wish.is_ducking || moving.me.stance.crouch > 0.0,
        is_riding: *moving.me.mode == Mode::Ground
            && moving.solids.meets_moving(moving.me.body.feet + step, -2.0 * step),
        speed: moving.me.velocity.xz().length(),
        step_phase: cycle.phase,
        step_time: moving.mass().step_time.0,
        wings: glider.drawn().filter(|_| *moving.me.mode == Mode::Glide),
    }
}
