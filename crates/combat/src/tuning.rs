//! The types of `tuning/combat.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, damage::Zone, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(CombatTuning, "tuning/combat.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatTuning {
    pub zones: Zones,
    pub flanking: Flanking,
    pub body: BodyBoxes,
    pub history: Seconds,
    pub shooters_margin: Metres,
    pub blow: BlowTuning,
    pub damage_by_momentum: Curve<NewtonSeconds, HitPoints>,
    pub neck: NeckTuning,
    pub fall: FallTuning,
    pub heavy_landing: ShockwaveTuning,
    pub player: PlayerTuning,
    pub glass: GlassTuning,
    pub target: TargetTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zones {
    head: ZoneEffect,
    torso: ZoneEffect,
    arm: ZoneEffect,
    leg: ZoneEffect,
    foot: ZoneEffect,
}

impl Zones {
    pub fn of(&self, zone: Zone) -> &ZoneEffect {
        match zone {
            Zone::Head => &self.head,
            Zone::Torso | Zone::Shield => &self.torso,
            Zone::Arm => &self.arm,
            Zone::Leg => &self.leg,
            Zone::Foot => &self.foot,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneEffect {
    pub multiplier: Factor,
    pub impairs: Impairment,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Impairment {
    Flinch,
    SpoilAim,
    Stumble,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flanking {
    pub within: Degrees,
    pub multiplier: Factor,
}

impl Flanking {
    /// `way` is where the attack is going, in its victim's frame.
    pub fn is_from_behind(&self, way: Vec3) -> bool {
        way.angle_between(Vec3::NEG_Z) < self.within.radians()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyBoxes {
    pub head: ZoneBox,
    pub chest: ZoneBox,
    pub pelvis: ZoneBox,
    pub foot: ZoneBox,
    pub arm: [(Zone, Metres); 2],
    pub leg: [(Zone, Metres); 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneBox {
    pub zone: Zone,
    pub centre: Xyz,
    pub size: Xyz,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlowTuning {
    pub damage_by_speed: Curve<MetresPerSecond, HitPoints>,
    pub with_gun: Factor,
    pub parried: Fraction,
    pub fastest_hand: MetresPerSecond,
    pub hand_radius: Metres,
    pub gun_reach: Metres,
    pub grab_reach: Metres,
    pub button_reach: Metres,
    pub button_speed: MetresPerSecond,
    pub button_interval: Seconds,
    pub reach: Metres,
    pub least_interval: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FallTuning {
    pub damage_by_speed: Curve<MetresPerSecond, HitPoints>,
    pub rolled: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShockwaveTuning {
    pub damage_by_distance: Curve<Metres, HitPoints>,
    pub height: Metres,
    pub reach_slack: Metres,
    pub least_interval: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerTuning {
    pub health: HitPoints,
    pub healing: Healing,
    pub revival: Revival,
    pub retry_after: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Healing {
    pub delay: Seconds,
    pub amount: HitPoints,
    pub interval: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revival {
    pub reach: Metres,
    pub time: Seconds,
    pub beat: Seconds,
    pub health: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GlassTuning {
    pub health: HitPoints,
    pub bursts_at: MetresPerSecond,
    pub look_ahead: Seconds,
    pub yields_for: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetTuning {
    pub health: HitPoints,
    pub stays_down: Seconds,
    pub boxes: Vec<ZoneBox>,
    pub fallen_tilt: Degrees,
    pub fall_time: Seconds,
    pub rise_time: Seconds,
    pub most_marks: usize,
    pub marks_last: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NeckTuning {
    pub taken_within: Metres,
    pub kept: (Metres, Metres),
    pub height: Metres,
    pub pull_speed: MetresPerSecond,
    pub top_speed: MetresPerSecond,
    pub agreed_within: Seconds,
}
