//! The level file as it is written. `docs/levels.md` explains each field.

mod validate;
mod wiring;

use std::sync::Arc;

use parapet_core::{
    guard::GuardPlacement,
    item::{GunName, ThingName},
    level::{TargetKind, Weather},
    mechanism::MechanismPlacement,
    mission::{Lesson, Mission},
    security::Circuit,
    units::{Altitude, Metres, MetresPerSecondSquared, Spot, Xyz},
};
use serde::{Deserialize, Deserializer, de};

use crate::{
    district::CityEntry,
    kit::PartEntry,
    roads::RoadsEntry,
    scenery::{BlockEntry, Sign, Size},
};

pub use validate::{LONGEST_WORDS, is_thing};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelFile {
    #[serde(rename = "version", deserialize_with = "require_version")]
    _version: (),
    pub start: Spot,
    pub lost_below: Altitude,
    #[serde(default)]
    pub weather: Weather,
    #[serde(default)]
    pub city: Option<CityEntry>,
    #[serde(default)]
    pub parts: Vec<PartEntry>,
    #[serde(default)]
    pub blocks: Vec<BlockEntry>,
    #[serde(default)]
    pub trim: Vec<BlockEntry>,
    #[serde(default)]
    pub fittings: Vec<BlockEntry>,
    /// Besides those that every tower has on its corners.
    #[serde(default)]
    pub nodes: Vec<Xyz>,
    #[serde(default)]
    pub lamps: Vec<(Metres, Xyz)>,
    #[serde(default)]
    pub signs: Vec<(Sign, Spot)>,
    #[serde(default)]
    pub guns: Vec<(GunName, Spot)>,
    #[serde(default)]
    pub things: Vec<(ThingName, Spot)>,
    #[serde(default)]
    pub mechanisms: Vec<MechanismPlacement>,
    /// Each from one end to the other.
    #[serde(default)]
    pub zip_lines: Vec<(Xyz, Xyz)>,
    #[serde(default)]
    pub targets: Vec<(TargetKind, Spot)>,
    #[serde(default)]
    pub crates: Vec<Spot>,
    #[serde(default)]
    pub winds: Vec<(WindEntry, Spot)>,
    #[serde(default)]
    pub mirrors: Vec<Spot>,
    /// Each with its radius.
    #[serde(default)]
    pub rings: Vec<(Metres, Spot)>,
    #[serde(default)]
    pub guards: Vec<GuardEntry>,
    #[serde(default)]
    pub circuits: Vec<Circuit>,
    /// Each from its emitter to its far end.
    #[serde(default)]
    pub beams: Vec<(Xyz, Xyz)>,
    #[serde(default)]
    pub alarm: Option<AlarmEntry>,
    #[serde(default)]
    pub doors: Vec<(String, Spot)>,
    #[serde(default)]
    pub board: Option<Spot>,
    #[serde(default)]
    pub roads: Option<RoadsEntry>,
    #[serde(default)]
    pub mission: Option<Mission>,
    #[serde(default)]
    pub lessons: Vec<Lesson>,
}

/// While parsing, or a later version would be refused for one of its new fields.
fn require_version<'de, D: Deserializer<'de>>(field: D) -> Result<(), D::Error> {
    let refusal = || de::Error::custom(format!("this Parapet reads version {VERSION}"));
    (u32::deserialize(field)? == VERSION).then_some(()).ok_or_else(refusal)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardEntry {
    pub kind: Arc<str>,
    pub post: Spot,
    #[serde(default)]
    pub route: Vec<Xyz>,
}

impl GuardEntry {
    pub fn placement(&self) -> GuardPlacement {
        let route = self.route.iter().map(|point| point.0).collect();
        GuardPlacement { kind: self.kind.clone(), post: self.post.into(), route, is_blind: false }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlarmEntry {
    #[serde(default)]
    pub panels: Vec<Spot>,
    /// Squads of guards. The next comes each time that it sounds, or rises to lockdown.
    #[serde(default)]
    pub help: Vec<Vec<GuardEntry>>,
}

/// It blows the way that its spot faces.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindEntry {
    pub size: Size,
    pub strength: MetresPerSecondSquared,
}
