//! Decides which move has the player, refuses the inputs that it has no use for, and tells
//! everyone else.

use bevy::prelude::*;
use parapet_core::{Action, Avatar, Controls, CueKind, LocalPlayer, Mode, Moves, Rope};

use crate::{
    Grapple, StepCycle,
    mover::Moving,
    moves::{glide::Glider, hover, jump::JumpGrace, ledge::Climb, slide, wall_run},
};

/// The first that applies wins.
pub fn choose_mode(mut moving: Moving, state: Single<(&Grapple, &Climb, &JumpGrace)>) {
    let (grapple, climb, grace) = *state;
    let is_standing = moving.is_standing();
    let mode = if moving.me.wish.is_down {
        Mode::Down
    } else if climb.is_active() {
        Mode::Wall
    } else if grapple.rope.is_some() {
        Mode::Grapple
    } else if !is_standing && moving.input.holds(Action::Glide) {
        Mode::Glide
    } else if hover::applies(&moving, grace) {
        Mode::Hover
    } else if is_standing && slide::applies(&moving) {
        Mode::Slide
    } else if is_standing {
        Mode::Ground
    } else if wall_run::applies(&moving) {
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

pub fn refuse_idle_inputs(mut moving: Moving, state: Single<(&Grapple, &Climb)>) {
    let (grapple, climb) = *state;
    let (input, mode) = (&moving.input, *moving.me.mode);
    let threshold = moving.tuning.push_threshold.0;
    let pushed = |axis: fn(&Controls) -> f32| {
        axis(input).abs() > threshold && axis(input.earlier()).abs() <= threshold
    };
    let is_stick_pushed = pushed(|controls| controls.movement.length());
    let busy = match mode {
        Mode::Down => "down",
        Mode::Grapple => "on_rope",
        Mode::Glide => "wings_open",
        _ if climb.is_active() => "climbing",
        _ => "on_ground",
    };
    let any_move =
        [Action::Jump, Action::Sprint, Action::Crouch, Action::Dash, Action::Grapple, Action::Mass];
    let refusals = [
        (
            mode == Mode::Down
                && (is_stick_pushed || any_move.iter().any(|&action| input.pressed(action))),
            busy,
        ),
        (input.pressed(Action::Glide) && mode != Mode::Glide, busy),
        // One button asks for both a jump and a hover, and the jump answers for it.
        (input.pressed(Action::Hover) && mode != Mode::Hover && !input.holds(Action::Jump), busy),
        (input.pressed(Action::Sprint) && moving.me.stance.crouch > 0.0, "crouched"),
        (pushed(|controls| controls.pitch) && mode != Mode::Glide, "wings_closed"),
        (pushed(|controls| controls.rope) && mode != Mode::Grapple, "no_rope"),
        (is_stick_pushed && climb.is_active(), busy),
        (
            is_stick_pushed && mode == Mode::Glide && input.movement.x == 0.0 && input.pitch == 0.0,
            busy,
        ),
        (
            is_stick_pushed && !moving.is_standing() && grapple.slack(moving.middle()) > Some(0.0),
            "rope_slack",
        ),
    ];
    if let Some((_, why)) = refusals.into_iter().find(|(is_refused, _)| *is_refused) {
        moving.refuse(why);
    }
}

pub fn show_moves(
    moving: Moving,
    player: Single<(&mut Avatar, &Grapple, &Glider, &StepCycle), With<LocalPlayer>>,
) {
    let (mut avatar, grapple, glider, cycle) = player.into_inner();
    let slack = grapple.slack(moving.middle()).unwrap_or(0.0).max(0.0);
    avatar.moves = Moves {
        mode: *moving.me.mode,
        mass: *moving.me.mass,
        rope: grapple.rope.map(|rope| Rope { slack, ..rope }),
        wall: moving.me.wall.normal.filter(|_| *moving.me.mode == Mode::Wall),
        is_sneaking: moving.me.wish.is_ducking || moving.me.stance.crouch > 0.0,
        speed: moving.me.velocity.xz().length(),
        step_phase: cycle.phase,
        step_time: moving.mass().step_time.0,
        wings: glider.drawn().filter(|_| *moving.me.mode == Mode::Glide),
    };
}
