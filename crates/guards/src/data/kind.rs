//! A kind of guard: one file in `guards/`. `patrol.ron` explains each field.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use parapet_core::{
    avatar::BodySize,
    curve::Curve,
    data::{DataError, Files, Model, Tuning},
    guard::Guard,
    item::GunName,
    math::Pose,
    units::*,
};
use serde::Deserialize;

use super::routes::MoveLimits;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardSpec {
    pub model: String,
    pub body: BodyType,
    pub health: HitPoints,
    pub walk: MetresPerSecond,
    pub run: MetresPerSecond,
    pub turn: DegreesPerSecond,
    pub leaves_post: bool,
    #[serde(default)]
    pub moves: MoveLimits,
    pub cover_within: Metres,
    pub sight: VisionSpec,
    pub hearing: Factor,
    #[serde(default)]
    pub weapon: WeaponSpec,
    #[serde(default)]
    pub shield: Option<ShieldSpec>,
    #[serde(default)]
    pub is_support: bool,
    pub sounds: BTreeMap<GuardSound, Option<(Arc<str>, Decibels)>>,
    pub hum: Option<(Arc<str>, Decibels)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum BodyType {
    Walker {
        eyes: Metres,
        ducked_eyes: Metres,
        gun: GunName,
        gun_model: String,
    },
    Flyer {
        size: Xyz,
    },
    /// It only turns, has no weapon, and is wired to the alarm.
    Mounted {
        size: Xyz,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShieldSpec {
    pub model: String,
    pub size: Xyz,
    pub raised: Spot,
    pub lowered: Spot,
    pub handle: Spot,
    pub tripped_for: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VisionSpec {
    pub cone: Degrees,
    pub time_to_know: Curve<Metres, Seconds>,
    pub rest_pitch: Degrees,
    pub scan: Degrees,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponSpec {
    pub damage: HitPoints,
    pub range: Metres,
    pub closes_to: Metres,
    pub warning: Seconds,
    pub burst: u32,
    pub rate: PerMinute,
    pub pause: Seconds,
    pub magazine: u32,
    pub reload: Seconds,
    pub spread: Degrees,
    pub noise: Metres,
    pub has_laser: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GuardSound {
    Suspicious,
    Search,
    Alarm,
    Calm,
    Wary,
    NoAnswer,
    Body,
    Radio,
    Hurt,
    Die,
    Aim,
    Shot,
    Reload,
    Step,
    Fall,
}

/// A kind's file, and what its models add.
#[derive(Deref)]
pub struct GuardDefinition {
    #[deref]
    spec: GuardSpec,
    /// In the gun's frame, or in the frame of a drone's turret.
    pub muzzle: Pose,
    /// A drone's, in its own frame.
    pub(crate) turret: Vec3,
    pub(crate) grip: Pose,
    pub(crate) foregrip: Pose,
    pub(crate) well: Pose,
}

impl GuardDefinition {
    fn load(files: &Files, name: &str) -> Result<Self, DataError> {
        let path = format!("guards/{name}.ron");
        let spec: GuardSpec = files.ron(&path)?;
        let fault = |field, cause: String| files.fault(&path, field, cause);
        let calls = spec.sounds.values().flatten().map(|sound| ("sounds", sound));
        for (field, (sound, _)) in calls.chain(spec.hum.iter().map(|sound| ("hum", sound))) {
            files.sound_named_in(&path, sound).map_err(|error| error.of_field(field))?;
        }
        let moves = !matches!(spec.body, BodyType::Mounted { .. });
        for (field, is_zero) in [
            ("health", spec.health.0 == 0.0),
            ("turn", spec.turn.0 == 0.0),
            ("walk", moves && spec.walk.0 == 0.0),
            ("run", moves && spec.run.0 == 0.0),
            ("sight.cone", spec.sight.cone.0 <= 0.0),
            ("weapon.burst", moves && spec.weapon.burst == 0),
            ("weapon.magazine", moves && spec.weapon.magazine == 0),
        ] {
            if is_zero {
                return Err(fault(field, "must be above zero".into()));
            }
        }
        if spec.weapon.range.0 < spec.weapon.closes_to.0 {
            return Err(fault("weapon.range", "is short of `closes_to`".into()));
        }
        let load = |field, model: &str| {
            Model::load(files, model, 0).map_err(|it| fault(field, it.to_string()))
        };
        let (model, rest) = (load("model", &spec.model)?, Pose::IDENTITY);
        if let Some(shield) = &spec.shield {
            load("shield.model", &shield.model)?;
            if !matches!(spec.body, BodyType::Walker { .. }) {
                return Err(fault("shield", "only a walker can carry one".into()));
            }
        }
        if !moves && spec.leaves_post {
            return Err(fault("leaves_post", "a mounted kind cannot".into()));
        }
        Ok(match &spec.body {
            BodyType::Walker { gun, .. }
                if !files.names_in("guns").any(|known| *known == **gun) =>
            {
                return Err(fault("body.gun", format!("there is no gun named `{gun}`")));
            }
            BodyType::Walker { eyes, .. } if !BodySize::EYE_HEIGHTS.contains(&eyes.0) => {
                return Err(fault("body.eyes", format!("is outside {:?}", BodySize::EYE_HEIGHTS)));
            }
            BodyType::Walker { eyes, ducked_eyes, .. } if ducked_eyes.0 > eyes.0 => {
                return Err(fault("body.ducked_eyes", "is above `eyes`".into()));
            }
            BodyType::Walker { gun_model, .. } => {
                model.node("head").map_err(|it| fault("model", it.to_string()))?;
                let gun = load("body.gun_model", gun_model)?;
                let node =
                    |name| gun.node(name).map_err(|it| fault("body.gun_model", it.to_string()));
                let (grip, foregrip) = (node("grip")?, node("foregrip")?);
                let (muzzle, well) = (node("muzzle")?, node("well_mouth")?);
                Self { spec, muzzle, turret: Vec3::ZERO, grip, foregrip, well }
            }
            BodyType::Flyer { size } | BodyType::Mounted { size }
                if size.0.min_element() <= 0.0 =>
            {
                return Err(fault("body.size", "must be above zero on each axis".into()));
            }
            BodyType::Flyer { .. } | BodyType::Mounted { .. } => {
                let node = |name| model.node(name).map_err(|it| fault("model", it.to_string()));
                let turret = node("turret")?;
                let muzzle = node("muzzle")?.within(turret);
                Self { spec, muzzle, turret: turret.pos, grip: rest, foregrip: rest, well: rest }
            }
        })
    }

    /// A drone's or a camera's size.
    pub fn hull(&self) -> Option<Vec3> {
        match self.body {
            BodyType::Flyer { size } | BodyType::Mounted { size } => Some(size.0),
            BodyType::Walker { .. } => None,
        }
    }

    /// Of a ball that holds a drone.
    pub(crate) fn hull_radius(&self) -> Option<f32> {
        self.hull().map(|size| size.max_element() / 2.0)
    }

    /// It needs no floor.
    pub(crate) fn is_flyer(&self) -> bool {
        self.hull().is_some()
    }

    pub(crate) fn is_mounted(&self) -> bool {
        matches!(self.body, BodyType::Mounted { .. })
    }

    /// It is on foot, and goes where it is needed.
    pub(crate) fn roams(&self) -> bool {
        self.leaves_post && !self.is_flyer()
    }

    /// A walker's gun: its name and its model.
    pub fn gun(&self) -> Option<(&GunName, &str)> {
        match &self.body {
            BodyType::Walker { gun, gun_model, .. } => Some((gun, gun_model)),
            BodyType::Flyer { .. } | BodyType::Mounted { .. } => None,
        }
    }

    pub(crate) fn eye_height(&self, is_ducking: bool) -> f32 {
        match self.body {
            BodyType::Walker { ducked_eyes, .. } if is_ducking => ducked_eyes.0,
            BodyType::Walker { eyes, .. } => eyes.0,
            BodyType::Flyer { .. } | BodyType::Mounted { .. } => 0.0,
        }
    }

    pub fn eyes(&self, guard: &Guard) -> Pose {
        Pose::new(guard.pos + Vec3::Y * self.eye_height(guard.is_ducking), guard.gaze_rotation())
    }

    pub fn sight_range(&self) -> f32 {
        self.sight.time_to_know.end()
    }
}

#[derive(Component, Clone, Deref)]
pub struct GuardKind(pub Arc<GuardDefinition>);

#[derive(Resource, Deref)]
pub struct GuardKinds(BTreeMap<Arc<str>, Arc<GuardDefinition>>);

impl Tuning for GuardKinds {
    fn load(files: &Files) -> Result<Self, DataError> {
        let load = |name: &str| Ok((name.into(), GuardDefinition::load(files, name)?.into()));
        files.names_in("guards").map(load).collect::<Result<_, _>>().map(Self)
    }

    fn check_replacement(&self, edited: &Self) -> Result<(), DataError> {
        let has_changed = |(name, definition): &(&Arc<str>, &Arc<GuardDefinition>)| {
            edited.get(*name).is_none_or(|it| it.is_flyer() != definition.is_flyer())
        };
        self.iter().find(has_changed).map_or(Ok(()), |(name, _)| {
            let cause = "a kind cannot change between walking and flying while the game runs";
            Err(DataError::new(format!("guards/{name}.ron"), cause))
        })
    }
}
