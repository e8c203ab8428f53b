//! Loads every kind of thing: its data file, and the grip and shape of its model.

use std::{collections::BTreeMap, f32::consts::PI, sync::Arc};

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use bevy_rapier3d::prelude::Collider;
use parapet_core::{
    avatar::FingerPose,
    cue::CueKind,
    data::{DataError, Files, Model, Tuning},
    item::{CORE, ThingName},
    math::{Pose, Side},
    physics::SolidBox,
    units::*,
};
use serde::Deserialize;

use super::arsenal::hull;

/// Metres from a thing's origin to its farthest point.
const LARGEST: f32 = 2.0;
/// Metres. The hull of a thinner thing sinks into a floor, and shakes there.
const THINNEST: f32 = 0.008;

#[derive(Resource, Deref)]
pub struct Things {
    #[deref]
    kinds: BTreeMap<ThingName, Thing>,
    /// Metres from any thing's origin to its farthest point.
    pub(crate) largest: f32,
}

impl Tuning for Things {
    fn load(files: &Files) -> Result<Self, DataError> {
        let paths = files.names_in("things").map(|name| (name, format!("things/{name}.ron")));
        let load = |(name, path): (&str, String)| Ok((name.into(), Thing::load(files, &path)?));
        let kinds: BTreeMap<_, _> = [(CORE, "tuning/core.ron".into())]
            .into_iter()
            .chain(paths)
            .map(load)
            .collect::<Result<_, _>>()?;
        let largest = kinds.values().map(|it| it.centre.length() + it.radius()).fold(0.0, f32::max);
        Ok(Self { kinds, largest })
    }
}

/// As a component, the kind of thing that an item is.
#[derive(Component, Clone, Deref)]
pub struct Thing(Arc<ThingDefinition>);

#[derive(Deref)]
pub struct ThingDefinition {
    #[deref]
    spec: ThingSpec,
    /// The right hand's grip pose. With no such node it is the model's origin.
    hold: Pose,
    /// Of its bounds.
    pub centre: Vec3,
    pub half_size: Vec3,
    pub(crate) shape: Collider,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingSpec {
    pub model: String,
    pub mass: Kilograms,
    pub material: Material,
    pub fingers: FingerPose,
    /// A knock that changes its speed by this much breaks it. So does a round, or a blow with it.
    #[serde(default)]
    pub breaks_at: Option<MetresPerSecond>,
    /// For a thing that a mission cannot do without.
    #[serde(default)]
    pub recovery: Option<Recovery>,
    #[serde(default)]
    pub gadget: Option<Gadget>,
}

/// `things/noise_maker.ron` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gadget {
    pub fuse: Seconds,
    pub times: std::num::NonZeroU8,
    pub every: Seconds,
    pub recharge: Seconds,
    pub effect: Effect,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Noise { range: Metres },
    Pulse { radius: Metres, lasts: Seconds },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    pub reach: Metres,
    pub body_radius: Metres,
    pub after: Seconds,
    pub longest_flight: Seconds,
    pub lying_height: Metres,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    Glass,
    Ceramic,
    Metal,
    Plastic,
    Wood,
    Paper,
}

impl Material {
    pub fn knock(self) -> CueKind {
        match self {
            Self::Glass => CueKind::KnockGlass,
            Self::Ceramic => CueKind::KnockCeramic,
            Self::Metal => CueKind::KnockMetal,
            Self::Plastic => CueKind::KnockPlastic,
            Self::Wood => CueKind::KnockWood,
            Self::Paper => CueKind::KnockPaper,
        }
    }

    pub fn breaking(self) -> CueKind {
        if self == Self::Glass { CueKind::BreakGlass } else { CueKind::BreakCeramic }
    }
}

impl Thing {
    fn load(files: &Files, path: &str) -> Result<Self, DataError> {
        let spec: ThingSpec = files.ron(path)?;
        if spec.breaks_at.is_some() && spec.recovery.is_some() {
            return Err(files.fault(path, "breaks_at", "a thing with a `recovery` cannot break"));
        }
        let fault = |error| files.fault(path, "model", error);
        let model = Model::load(files, &spec.model, 0).map_err(fault)?;
        let shape = hull(&model, &spec.model).map_err(fault)?;
        if !model.points.iter().all(|point| point.length() <= LARGEST) {
            return Err(fault(DataError::new(
                &spec.model,
                format!("reaches over {LARGEST} m from its origin"),
            )));
        }
        let bounds = Aabb3d::from_point_cloud(Isometry3d::IDENTITY, model.points.iter().copied());
        let (centre, half_size) = (bounds.center().into(), bounds.half_size().into());
        let shape = if Vec3::min_element(half_size) < THINNEST / 2.0 {
            slab(centre, half_size)
        } else {
            shape
        };
        let hold = model.optional_node("hold").unwrap_or_default();
        Ok(Self(Arc::new(ThingDefinition { spec, hold, centre, half_size, shape })))
    }
}

impl ThingDefinition {
    pub fn hold(&self, side: Side) -> Pose {
        self.hold.for_side(side)
    }

    /// A heavy thing has a handle at each end, and a hand takes the nearer.
    pub(crate) fn nearer_hold(&self, side: Side, hand_in_frame: Vec3) -> Pose {
        let own = self.hold(side);
        let is_across = own.pos.x * hand_in_frame.x < 0.0;
        if is_across { Pose::turned(Quat::from_rotation_y(PI)) * own } else { own }
    }

    pub fn bounds(&self, pose: Pose) -> SolidBox {
        SolidBox { pose: pose * Pose::at(self.centre), half_size: self.half_size }
    }

    /// Of a ball round its bounds.
    pub(crate) fn radius(&self) -> f32 {
        self.half_size.length()
    }
}

fn slab(centre: Vec3, half_size: Vec3) -> Collider {
    let half = half_size.max(Vec3::splat(THINNEST / 2.0));
    Collider::compound(vec![(centre, Quat::IDENTITY, Collider::cuboid(half.x, half.y, half.z))])
}
