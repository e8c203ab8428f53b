//! Refuses each input that the present move has no use for, so that none goes unanswered.

use parapet_core::{
    avatar::Mode,
    input::{Action, Controls},
};

use crate::{
    mover::Moving,
    moves::{climb::Climb, grapple::Grapple},
};

pub fn refuse_idle_inputs(moving: &mut Moving, grapple: &Grapple, climb: &Climb) {
    let (input, mode) = (moving.input, *moving.me.mode);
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
        (input.pressed(Action::Sprint) && moving.me.grips.top_speed.is_some(), "laden"),
        (pushed(|controls| controls.pitch) && mode != Mode::Glide, "wings_closed"),
        (pushed(|controls| controls.rope) && mode != Mode::Grapple, "no_rope"),
        (is_stick_pushed && matches!(climb, Climb::PullingUp(_)), busy),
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
