//! The level's shapes as they are seen, solid or not. Holds are found on these.

use bevy::prelude::*;

use crate::{math::Pose, physics::SpatialIndex};

#[derive(Resource, Default, Deref)]
pub struct Outlines(SpatialIndex<Outline>);

impl Outlines {
    pub fn new(outlines: Vec<Outline>) -> Self {
        Self(SpatialIndex::new(outlines, Outline::bounds))
    }

    pub fn add(&mut self, outline: Outline) {
        self.0.add(outline, outline.bounds());
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub pose: Pose,
    pub half_size: Vec3,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Box,
    /// About its Z.
    Round,
    /// The same, and a hand slides along it.
    ZipLine,
}

impl Outline {
    pub fn contains(&self, point: Vec3) -> bool {
        let shares = Pose::at(point).within(self.pose).pos / self.half_size;
        shares.abs().max_element() < 1.0 && (self.form == Form::Box || shares.xy().length() < 1.0)
    }

    fn bounds(&self) -> (Vec3, Vec3) {
        (self.pose.pos, Mat3::from_quat(self.pose.rot).abs() * self.half_size)
    }
}
