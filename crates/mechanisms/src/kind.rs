//! A kind of mechanism: one file in `mechanisms/`. `docs/mechanisms.md` explains each field.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use parapet_core::{
    avatar::FingerPose,
    cue::CueKind,
    data::{DataError, Files, Model, Tuning},
    math::Pose,
    physics::SolidBox,
    units::*,
};
use serde::Deserialize;

/// Of each of its solids, and of its frame's.
const MOST_BOXES: usize = 16;

#[derive(Resource, Deref)]
pub struct MechanismKinds(BTreeMap<Arc<str>, MechanismKind>);

impl Tuning for MechanismKinds {
    fn load(files: &Files) -> Result<Self, DataError> {
        let load = |name: &str| Ok((name.into(), MechanismKind::load(files, name)?));
        files.names_in("mechanisms").map(load).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MechanismKind {
    pub model: String,
    pub(crate) joint: Joint,
    #[serde(default)]
    pub swings_both_ways: bool,
    pub worked_by: WorkedBy,
    #[serde(default = "usual_fingers")]
    pub(crate) fingers: FingerPose,
    #[serde(default)]
    pub(crate) settles: Settles,
    #[serde(default)]
    pub(crate) frame: Vec<BoxSpec>,
    #[serde(default)]
    pub(crate) solids: Vec<BoxSpec>,
    #[serde(default)]
    pub(crate) is_thin: bool,
    #[serde(default)]
    pub(crate) cargo: Option<BoxSpec>,
    #[serde(default)]
    pub(crate) is_pushed: bool,
    #[serde(default)]
    pub(crate) is_doorway: bool,
    pub(crate) quickest: Seconds,
    pub(crate) motor: Seconds,
    #[serde(default)]
    pub(crate) moving: Option<(CueKind, Fraction)>,
    #[serde(default)]
    pub(crate) stop: Option<CueKind>,
    #[serde(default)]
    pub(crate) slam: Option<CueKind>,
    /// The model's node `moving`.
    #[serde(skip)]
    pub(crate) pivot: Pose,
    /// In that node's frame.
    #[serde(skip)]
    pub(crate) handles: Vec<Pose>,
}

fn usual_fingers() -> FingerPose {
    FingerPose::Wrap40
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Joint {
    Hinge { axis: Xyz, turn: Degrees },
    Slide(Xyz),
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkedBy {
    Grip,
    Touch,
    Key,
    Nothing,
}

/// Where it goes once it is let go.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Settles {
    #[default]
    Anywhere,
    AtEitherEnd,
    Shut,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoxSpec {
    at: Xyz,
    size: Xyz,
}

impl BoxSpec {
    pub fn within(self, frame: Pose) -> SolidBox {
        SolidBox { pose: frame * Pose::at(self.at.0), half_size: self.size.0 / 2.0 }
    }
}

impl MechanismKind {
    fn load(files: &Files, name: &str) -> Result<Self, DataError> {
        let path = format!("mechanisms/{name}.ron");
        let mut kind: Self = files.ron(&path)?;
        if let Some((field, cause)) = kind.fault() {
            return Err(files.fault(&path, field, cause));
        }
        let fault = |error| files.fault(&path, "model", error);
        let model = Model::load(files, &kind.model, 0).map_err(fault)?;
        kind.pivot = model.node("moving").map_err(fault)?;
        if kind.worked_by != WorkedBy::Nothing {
            model.node("handle_1").map_err(fault)?;
        }
        let handles = (1..).map_while(|nth| model.optional_node(&format!("handle_{nth}")));
        kind.handles = handles.map(|it| it.within(kind.pivot)).collect();
        Ok(kind)
    }

    fn fault(&self) -> Option<(&'static str, String)> {
        let goes_nowhere = match self.joint {
            Joint::Hinge { axis, turn } => axis.0.try_normalize().is_none() || turn.0.abs() < 1.0,
            Joint::Slide(travel) => travel.0.length() < 0.001,
            Joint::Fixed => matches!(self.worked_by, WorkedBy::Grip | WorkedBy::Touch),
        };
        let is_flat = |boxes: &[BoxSpec]| boxes.iter().any(|it| it.size.0.min_element() <= 0.0);
        let (zero, flat) = ("must be above zero", "a size must be above zero on each axis");
        let many = format!("over the limit of {MOST_BOXES} boxes");
        [
            ("joint", goes_nowhere, "must have some way to go"),
            ("quickest", self.quickest.0 == 0.0, zero),
            ("motor", self.motor.0 == 0.0, zero),
            ("moving", self.moving.is_some_and(|it| it.1.0 == 0.0), zero),
            ("frame", is_flat(&self.frame), flat),
            ("solids", is_flat(&self.solids), flat),
            ("frame", self.frame.len() > MOST_BOXES, &many),
            ("solids", self.solids.len() > MOST_BOXES, &many),
            (
                "is_doorway",
                self.is_doorway && self.solids.is_empty(),
                "needs a solid to be the leaf",
            ),
        ]
        .into_iter()
        .find_map(|(field, is_faulty, cause)| is_faulty.then(|| (field, cause.into())))
    }
}
