//! Loads every gun: its data file, and the sockets and shape of its model.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use parapet_core::{
    avatar::Socket,
    data::{DataError, Files, Model, Tuning},
    item::GunName,
    math::{Pose, Side},
};

use super::{spec::GunSpec, spline::WellSpline};

/// Metres from mouth to seat, below which a hand could not feel the way in.
const SHORTEST_WELL: f32 = 0.02;

#[derive(Resource, Deref)]
pub struct Arsenal(BTreeMap<GunName, Arc<GunDefinition>>);

impl Tuning for Arsenal {
    fn load(files: &Files) -> Result<Self, DataError> {
        let load = |name: &str| Ok((name.into(), Arc::new(GunDefinition::load(files, name)?)));
        files.names_in("guns").map(load).collect::<Result<_, _>>().map(Self)
    }
}

/// One type of gun. Poses are in the model's frame, and hand sockets are for the right hand.
#[derive(Deref)]
pub struct GunDefinition {
    #[deref]
    spec: GunSpec,
    grip: Pose,
    foregrip: Pose,
    handle: Pose,
    /// In the magazine's frame.
    magazine_hold: Pose,
    pub muzzle: Pose,
    pub ejector: Pose,
    pub sight_line: Pose,
    pub stock: Option<Pose>,
    pub well: WellSpline,
    pub(crate) gun_shape: Collider,
    pub(crate) magazine_shape: Collider,
}

impl GunDefinition {
    fn load(files: &Files, name: &str) -> Result<Self, DataError> {
        let path = format!("guns/{name}.ron");
        let spec: GunSpec = files.ron(&path)?;
        if let Some((field, cause)) = spec.fault() {
            return Err(files.fault(&path, field, cause));
        }
        if let Err(error) = files.sound(&spec.shot.sound) {
            return Err(files.fault(&path, "shot.sound", error));
        }
        Self::measure(files, spec).map_err(|error| files.fault(&path, "model", error))
    }

    fn measure(files: &Files, spec: GunSpec) -> Result<Self, DataError> {
        let gun = Model::load(files, &spec.model, 0)?;
        let magazine = Model::load(files, &spec.model, 1)?;
        let well = WellSpline::new(gun.node("well_mouth")?, gun.node("well_seat")?);
        if well.length < SHORTEST_WELL {
            let cause = format!("`well_mouth` is under {SHORTEST_WELL} m from `well_seat`");
            return Err(DataError::new(&spec.model, cause));
        }
        Ok(Self {
            grip: gun.node("grip")?,
            foregrip: gun.node("foregrip")?,
            handle: gun.node("handle")?,
            magazine_hold: magazine.node("hold")?,
            muzzle: gun.node("muzzle")?,
            ejector: gun.node("ejector")?,
            sight_line: gun.node("sight")?,
            stock: gun.optional_node("stock"),
            well,
            gun_shape: hull(&gun, &spec.model)?,
            magazine_shape: hull(&magazine, &spec.model)?,
            spec,
        })
    }

    /// The grip pose of that hand on that socket.
    pub fn socket(&self, socket: Socket, side: Side) -> Pose {
        match socket {
            Socket::Grip => self.grip,
            Socket::Foregrip => self.foregrip,
            Socket::Handle => self.handle,
            _ => self.magazine_hold,
        }
        .for_side(side)
    }

    /// The point on the barrel's line that the reticle marks.
    pub fn zero(&self) -> Pose {
        self.muzzle * Pose::at(Vec3::NEG_Z * self.sight.zero.0)
    }
}

pub(super) fn hull(model: &Model, path: &str) -> Result<Collider, DataError> {
    Collider::convex_hull(&outline(&model.points))
        .ok_or_else(|| DataError::new(path, "has a scene with no solid shape"))
}

/// The farthest point in each of 26 directions: enough to lie as the model would, and far
/// cheaper to collide than thousands of vertices.
fn outline(points: &[Vec3]) -> Vec<Vec3> {
    let directions = (0..27).map(|n| IVec3::new(n % 3, n / 3 % 3, n / 9) - IVec3::ONE);
    let farthest = |way: IVec3| {
        let reach = |point: &Vec3| point.dot(way.as_vec3());
        let finite = points.iter().copied().filter(|point| point.is_finite());
        finite.max_by(|a, b| reach(a).total_cmp(&reach(b)))
    };
    directions.filter(|way| *way != IVec3::ZERO).filter_map(farthest).collect()
}
