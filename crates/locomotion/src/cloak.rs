//! Optical camouflage, which spends the power meter and fails with speed, rain or a shot.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    avatar::{Avatar, Meters, Mode},
    courier::{Couriers, Velocity},
    cue::{Cue, CueKind},
    curve::Curve,
    id::{Id, PlayerId},
    input::{Action, Input},
    light::Lighting,
    time::Clock,
    tuning_file,
    units::*,
};
use serde::Deserialize;

use crate::moves::power::PowerDrain;

tuning_file!(CloakTuning, "tuning/cloak.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloakTuning {
    lasts: Seconds,
    recharge: Seconds,
    least_power: Fraction,
    fade: Seconds,
    tap: Seconds,
    strength_by_speed: Curve<MetresPerSecond, Fraction>,
    in_rain: Fraction,
    broken_for: Seconds,
}

#[derive(Component, Default)]
pub struct Cloak {
    is_on: bool,
    /// Seconds since the button went down, if that press turned it on.
    held_for: Option<f32>,
    /// Seconds until it works again.
    broken_for: f32,
    strength: f32,
}

pub fn work_cloaks(
    (clock, tuning, lighting): (Res<Clock>, Res<CloakTuning>, Lighting),
    mut couriers: Couriers<(
        (&PlayerId, &Input, &Velocity),
        &mut Cloak,
        &mut Meters,
        &mut PowerDrain,
        &mut Avatar,
    )>,
    mut cues: MessageWriter<Cue>,
) {
    for ((&player, input, velocity), mut cloak, mut meters, mut drain, mut avatar) in &mut couriers
    {
        let (was_on, pos) = (cloak.is_on, avatar.cloak_unit().pos);
        let mut play = |cue: Cue| _ = cues.write(cue.by(player).felt_by_both());
        let fault = match () {
            () if avatar.moves.mode == Mode::Down => Some("down"),
            () if cloak.broken_for > 0.0 => Some("disrupted"),
            () if meters.power <= if was_on { 0.0 } else { tuning.least_power.0 } => {
                Some("no_power")
            }
            () => None,
        };
        cloak.broken_for -= clock.dt;
        cloak.held_for = cloak.held_for.map(|seconds| seconds + clock.dt);
        if input.pressed(Action::Cloak) {
            (cloak.is_on, cloak.held_for) = (!was_on, (!was_on).then_some(0.0));
        } else if !input.holds(Action::Cloak)
            && cloak.held_for.take().is_some_and(|it| it > tuning.tap.0)
        {
            cloak.is_on = false;
        }
        match (was_on, cloak.is_on, fault) {
            (_, true, Some(why)) => play(Cue::at(CueKind::CloakFail, pos).because(why)),
            (false, true, _) => play(Cue::at(CueKind::CloakOn, pos)),
            (true, false, _) => play(Cue::at(CueKind::CloakOff, pos)),
            _ => {}
        }
        cloak.is_on &= fault.is_none();
        drain.is_cloaked = cloak.is_on;
        let mut wanted = 0.0;
        if cloak.is_on {
            drain.spend(&mut meters, clock.dt / tuning.lasts.0.max(f32::EPSILON));
            drain.slow_refill = Some(tuning.recharge);
            let weather = if lighting.is_in_rain(avatar.head.pos) { tuning.in_rain.0 } else { 1.0 };
            wanted = tuning.strength_by_speed.at(velocity.length()) * weather;
        }
        let most = clock.dt / tuning.fade.0.max(f32::EPSILON);
        cloak.strength += (wanted - cloak.strength).clamp(-most, most);
        avatar.moves.cloak = cloak.strength;
    }
}

/// A shot that they fire, or anything that hits them.
pub fn disrupt(
    tuning: Res<CloakTuning>,
    (mut claims, mut verdicts): (MessageReader<Claimed>, MessageReader<Verdict>),
    mut couriers: Query<(&Id, &mut Cloak)>,
) {
    let shooters =
        claims.read().filter(|it| matches!(it.claim, Claim::Shot { .. })).map(|it| it.by.into());
    let victims = verdicts.read().filter_map(|it| match *it {
        Verdict::Hit { target, .. } => Some(target),
        _ => None,
    });
    for player in shooters.chain(victims) {
        for (_, mut cloak) in couriers.iter_mut().filter(|it| *it.0 == player) {
            (cloak.broken_for, cloak.strength) = (tuning.broken_for.0, 0.0);
        }
    }
}
