//! Going over something low with no loss of speed: at a run, by a jump, or by a hand.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, cue::CueKind, math::horizontal};

use super::climb::Climb;
use crate::mover::Moving;

/// Metres between the heights at which a way over is tried.
const RISE_STEP: f32 = 0.1;
/// Metres kept from the obstacle's top, and from its face.
const MARGIN: f32 = 0.03;
/// Metres between the places at which the floor beyond is felt for.
const FLOOR_SPACING: f32 = 0.4;
const MOST_TRIES: usize = 32;

/// The best recent level velocity, which an obstacle may have taken since.
#[derive(Component, Default)]
pub struct Approach {
    pub velocity: Vec3,
    age: f32,
}

#[derive(Clone, Copy)]
pub struct Vault {
    velocity: Vec3,
    /// Where the feet are when the body meets the obstacle's face, at the height that clears it.
    over: Vec3,
    seconds_left: f32,
    /// A jump goes on as one.
    is_leap: bool,
}

pub fn note_approach(moving: &Moving, approach: &mut Approach) {
    let now = horizontal(**moving.me.velocity);
    approach.age += moving.clock.dt;
    let is_meant = moving.me.wish.way.dot(approach.velocity) > 0.0;
    if now.length() >= approach.velocity.length()
        || approach.age > moving.climbing.vault.memory.0
        || !is_meant
    {
        *approach = Approach { velocity: now, age: 0.0 };
    }
}

/// Never over a drop, so that a railing still stops a runner, nor over what they have come to use.
pub fn try_at_a_run(moving: &mut Moving, climb: &mut Climb) {
    let (tuning, velocity) = (&moving.climbing.vault, horizontal(**moving.me.velocity));
    if moving.settings.auto_vault
        && !climb.is_active()
        && *moving.me.mode == Mode::Ground
        && !moving.me.wish.is_ducking
        && velocity.length() > tuning.running.0
        && moving.me.wish.way.dot(velocity) > 0.0
        && let Some(vault) =
            find(moving, velocity, tuning.highest.0).filter(|it| it.has_floor_beyond(moving))
        && moving.fixtures.iter().all(|it| it.distance(vault.over) > tuning.spares.0)
    {
        begin(moving, climb, vault);
    }
}

/// For a jump that has just left the ground.
pub fn try_by_jump(moving: &mut Moving, climb: &mut Climb, approach: &Approach) {
    let tuning = &moving.climbing.vault;
    if approach.velocity.length() > tuning.walking.0
        && let Some(vault) = find(moving, approach.velocity, tuning.highest.0)
    {
        begin(moving, climb, Vault { is_leap: true, ..vault });
    }
}

/// For a hand that has come down at `point`.
pub fn try_by_hand(
    moving: &mut Moving,
    climb: &mut Climb,
    approach: &Approach,
    point: Vec3,
) -> bool {
    let tuning = &moving.climbing.vault;
    let velocity = match approach.velocity.length() > tuning.walking.0 {
        true => approach.velocity,
        false => moving.me.wish.way.normalize_or_zero() * moving.tuning.ledge.step_speed.0,
    };
    let from_feet = point - moving.me.body.feet;
    let is_low_ahead = from_feet.y < tuning.highest.0 && from_feet.dot(velocity) > 0.0;
    let vault = is_low_ahead.then(|| find(moving, velocity, tuning.highest.0)).flatten();
    vault.inspect(|&vault| begin(moving, climb, vault)).is_some()
}

/// For a climber at a rail, or anything else up to `top` that is too thin to pull up onto.
pub fn try_over_top(moving: &mut Moving, climb: &mut Climb, top: f32) -> bool {
    let velocity = moving.facing() * moving.tuning.ledge.step_speed.0;
    let highest = (top - moving.me.body.feet.y).min(moving.tuning.ledge.highest.0);
    let vault = find(moving, velocity, highest).filter(|it| it.has_floor_beyond(moving));
    let begin = |&vault: &Vault| {
        climb.let_go(moving);
        begin(moving, climb, vault);
    };
    vault.inspect(begin).is_some()
}

fn begin(moving: &mut Moving, climb: &mut Climb, vault: Vault) {
    if moving.settings.teleport {
        climb.let_go(moving);
        moving.relocation = Some(vault.landing(moving));
    } else {
        *climb = Climb::Vaulting(vault);
    }
    moving.cue(CueKind::Vault);
}

/// Something ahead, no higher than `highest` above the feet, with room to go over it.
fn find(moving: &Moving, velocity: Vec3, highest: f32) -> Option<Vault> {
    let (tuning, body, solids) = (&moving.climbing.vault, *moving.me.body, moving.solids);
    let ((capsule, centre), way) = (body.capsule(), velocity.try_normalize()?);
    let foresight = (velocity.length() * tuning.foresight.0).max(moving.tuning.ledge.ahead.0);
    let face = solids.sweep(&capsule, centre, way * foresight)?;
    let out = horizontal(face.normal).try_normalize()?;
    if -out.dot(way) < tuning.widest.radians().cos() {
        return None;
    }
    // A floor that has risen on the way there is a stair or a ramp.
    let foot = body.feet + way * face.distance - horizontal(face.normal) * body.radius
        + out * 2.0 * MARGIN;
    let knee = body.step_height + body.radius;
    if solids.ray(foot + Vec3::Y * knee, Vec3::NEG_Y * (knee - RISE_STEP)).is_some() {
        return None;
    }
    let across = way * (face.distance + crossing(moving));
    let most = highest - body.step_height + MARGIN;
    let rises = (1..MOST_TRIES).map(|nth| (nth as f32 * RISE_STEP).min(most));
    let mut rises = rises.take((most / RISE_STEP).ceil() as usize);
    let rise =
        rises.find(|&rise| solids.sweep(&capsule, centre + Vec3::Y * rise, across).is_none())?;
    solids.sweep(&capsule, centre, Vec3::Y * rise).is_none().then_some(Vault {
        velocity,
        over: body.feet + way * face.distance + Vec3::Y * (rise + MARGIN),
        seconds_left: tuning.longest.0,
        is_leap: false,
    })
}

/// Metres from where the body meets a face to where it is past that.
fn crossing(moving: &Moving) -> f32 {
    2.0 * (moving.me.body.radius + MARGIN)
}

impl Vault {
    /// Where the feet are once the body is clear of it, and has come down as far as is safe.
    fn landing(&self, moving: &Moving) -> Vec3 {
        let (body, solids) = (&moving.me.body, moving.solids);
        let (capsule, centre) = body.capsule();
        let centre_over = |feet: Vec3| centre + feet - body.feet;
        let across =
            self.velocity.normalize_or_zero() * (crossing(moving) + moving.tuning.ledge.ahead.0);
        let beyond =
            self.over + solids.slide(&capsule, centre_over(self.over), across, |normal| normal);
        let (knee, most) =
            (body.step_height, beyond.y - body.feet.y + moving.climbing.vault.safe_drop.0);
        let floor = solids.ray(beyond + Vec3::Y * knee, Vec3::NEG_Y * (knee + most));
        let down = Vec3::NEG_Y * floor.map_or(0.0, |it| it.distance - knee);
        beyond + solids.slide(&capsule, centre_over(beyond), down, |normal| normal)
    }

    /// For as far as it would fly, or to the first wall.
    fn has_floor_beyond(&self, moving: &Moving) -> bool {
        let (tuning, body) = (&moving.climbing.vault, &moving.me.body);
        let (way, speed) = self.velocity.normalize_and_length();
        let from = self.over + Vec3::Y * (body.step_height + body.radius);
        let flight = crossing(moving) + speed * tuning.flight.0;
        let flight =
            moving.solids.opaque_ray(from, way * flight).map_or(flight, |wall| wall.distance);
        let down = Vec3::NEG_Y * (from.y - body.feet.y + tuning.safe_drop.0);
        let mut distances =
            (1..MOST_TRIES).map(|nth| nth as f32 * FLOOR_SPACING).take_while(|it| *it < flight);
        distances.all(|distance| moving.solids.ray(from + way * distance, down).is_some())
    }
}

pub fn vault(moving: &mut Moving, climb: &mut Climb) {
    let Climb::Vaulting(vault) = climb else {
        return;
    };
    let (dt, tuning) = (moving.clock.dt, &moving.climbing.vault);
    let (way, speed) = vault.velocity.normalize_and_length();
    let to_go = vault.over - moving.me.body.feet;
    vault.seconds_left -= dt;
    if to_go.dot(way) < -crossing(moving) || vault.seconds_left <= 0.0 {
        return climb.let_go(moving);
    }
    // It slows as a thrown body does, to reach its top at the face.
    let seconds = (to_go.dot(way) / speed / 2.0).max(dt).max(f32::EPSILON);
    let rise = (to_go.y / seconds).clamp(0.0, tuning.fastest_rise.0);
    let leap = if vault.is_leap { moving.me.velocity.y - moving.gravity() * dt } else { 0.0 };
    **moving.me.velocity = vault.velocity.with_y(rise.max(leap));
}
