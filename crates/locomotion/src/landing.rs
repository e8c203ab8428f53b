//! The end of a fall: a step, a thud, a roll, or a heavy blow to whatever stands near.

use parapet_core::{
    authority::Claim,
    avatar::Mode,
    cue::{Cue, CueKind},
    math::horizontal,
};

use crate::mover::Moving;

pub fn land(moving: &mut Moving) {
    let is_by_hand = matches!(*moving.me.mode, Mode::Climb | Mode::Vault | Mode::Zip);
    let Some(impact) = moving.me.footing.impact.filter(|_| !is_by_hand) else {
        return;
    };
    let (tuning, mass, pos) = (&moving.tuning.landing, moving.mass(), moving.me.body.feet);
    let is_hard = impact >= tuning.hard.0;
    let kind = if is_hard && moving.me.wish.is_ducking && !moving.me.wish.is_down {
        let going = horizontal(**moving.me.velocity).try_normalize();
        let way = moving.me.wish.way.try_normalize().or(going).unwrap_or(moving.facing());
        **moving.me.velocity += way * (impact * tuning.roll_share.0).min(tuning.most_from_roll.0);
        CueKind::Roll
    } else if is_hard && mass.staggers {
        moving.claims.push(Claim::HeavyLanding { pos });
        CueKind::HeavyLand
    } else if is_hard {
        CueKind::HardLand
    } else {
        CueKind::Land
    };
    if is_hard && kind != CueKind::HeavyLand {
        moving.claims.push(Claim::Fall { speed: impact, is_rolled: kind == CueKind::Roll });
    }
    moving.cues.push(Cue::at(kind, pos).louder_by(mass.loudness.0).felt_by_both());
}
