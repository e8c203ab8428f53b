//! The types of a file in `guns/`.

use parapet_core::{avatar::FingerPose, curve::Curve, feedback::Feedback, units::*};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GunSpec {
    /// A binary glTF file: the gun in scene 0, and its magazine in scene 1.
    pub model: String,
    pub mass: Kilograms,
    pub damage: HitPoints,
    /// It fires darts, which put a guard to sleep after this long and hurt only things.
    #[serde(default)]
    pub sedates_in: Option<Seconds>,
    pub range: Metres,
    /// How far off a guard hears a shot.
    pub noise: Metres,
    /// The selector steps through these, from the first.
    pub fire_modes: Vec<FireMode>,
    pub burst_length: u32,
    /// In automatic fire, and the most that a quick finger gets.
    pub rate: PerMinute,
    pub magazine_size: u32,
    /// The counter changes colour at this many rounds.
    pub low_ammunition: u32,
    /// Rounds that a full pouch holds.
    pub reserve: u32,
    pub handle_travel: Metres,
    pub slide_travel: Metres,
    /// Whether the second hand aims the gun and can carry it, or only steadies it.
    pub foregrip_steers: bool,
    pub fingers: Fingers,
    pub sight: SightSpec,
    pub recoil: RecoilSpec,
    pub spread: SpreadSpec,
    pub shot: Feedback,
}

impl GunSpec {
    const MOST_ROUNDS: u32 = 9999;

    pub fn shot_interval(&self) -> f32 {
        60.0 / self.rate.0
    }

    /// A field whose value parses and cannot work, with the reason.
    pub(super) fn fault(&self) -> Option<(&'static str, String)> {
        if self.fire_modes.is_empty() {
            return Some(("fire_modes", "needs at least one mode".into()));
        }
        if self.handle_travel.0 == 0.0 {
            return Some(("handle_travel", "must be above zero".into()));
        }
        if self.sight.zero.0 == 0.0 {
            return Some(("sight.zero", "must be above zero".into()));
        }
        if matches!(self.sight.optic, Optic::Scope { magnification } if magnification.0 < 1.0) {
            return Some(("sight.optic.magnification", "must be at least 1".into()));
        }
        [
            ("burst_length", self.burst_length, 1),
            ("magazine_size", self.magazine_size, 1),
            ("reserve", self.reserve, 0),
        ]
        .into_iter()
        .find(|&(_, count, least)| !(least..=Self::MOST_ROUNDS).contains(&count))
        .map(|(field, count, least)| {
            let cause = format!("{count} is outside {least}..={}", Self::MOST_ROUNDS);
            (field, cause)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FireMode {
    Single,
    Burst,
    Automatic,
}

/// The finger pose for each socket.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fingers {
    pub grip: FingerPose,
    pub foregrip: FingerPose,
    pub handle: FingerPose,
    pub magazine: FingerPose,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightSpec {
    pub optic: Optic,
    /// The distance at which the reticle is exactly on the point of impact.
    pub zero: Metres,
    /// Across the reticle's ring, as the eye sees it.
    pub reticle: Degrees,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Optic {
    Holographic,
    Scope { magnification: Factor },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecoilSpec {
    /// How far the gun is pushed back, by time since the shot.
    pub position: Curve<Seconds, Metres>,
    /// How far it is tipped up about its grip.
    pub rotation: Curve<Seconds, Degrees>,
    /// Scales both with a second hand on the gun.
    pub two_handed: Factor,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpreadSpec {
    /// The cone's full angle. The curve's ends are the least and the most heat.
    pub heat_to_spread: Curve<Heat, Degrees>,
    /// Heat added, by present heat.
    pub heat_per_shot: Curve<Heat, Heat>,
    pub cooldown: HeatPerSecond,
    /// After a shot, before cooling starts.
    pub cooldown_delay: Seconds,
    /// No spread at all while heat is at its least.
    pub first_shot_accuracy: bool,
    /// Added to the cone, by the owner's speed.
    pub speed_to_spread: Curve<MetresPerSecond, Degrees>,
    pub aim_multiplier: Factor,
    pub crouch_multiplier: Factor,
    /// A shot is off centre by half the cone × u^exponent, u uniform in 0..1. Higher is tighter.
    pub exponent: Factor,
}
