//! Readings taken from snapshots, and ways to compare them.

use bevy::prelude::*;
use parapet::{HandState, ItemState, Snapshot};
use parapet_core::{Id, Pose, Side};
use serde_json::Value;

use crate::harness::of_type;

pub fn vector(value: &Value) -> Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn pose(value: &Value) -> Pose {
    Pose::new(vector(&value["pos"]), serde_json::from_value(value["rot"].clone()).unwrap())
}

/// Unlike `angle_between`, it keeps its digits near zero.
pub fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

pub fn degrees_apart(a: Pose, b: Pose) -> f32 {
    let turn = a.rot.inverse() * b.rot;
    2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees()
}

pub fn yawed(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

pub fn pitched(degrees: f32) -> Quat {
    Quat::from_rotation_x(degrees.to_radians())
}

pub fn rolled(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

pub fn facing(from: Vec3, to: Vec3) -> Pose {
    Pose::from(&Transform::from_translation(from).looking_at(to, Vec3::Y))
}

/// It fails the test if there is nothing to choose from.
#[track_caller]
pub fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().max_by(f32::total_cmp).expect("nothing was measured")
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_at(point: Vec3, expected: Vec3, metres: f32) {
    assert!(point.distance(expected) <= metres, "{point} is over {metres} m from {expected}");
}

/// To a tenth of a millimetre and a fiftieth of a degree.
#[track_caller]
pub fn assert_same_pose(pose: Pose, expected: Pose) {
    assert_at(pose.pos, expected.pos, 1e-4);
    assert_near(degrees_apart(pose, expected), 0.0, 0.02);
}

/// The cause of each event of that type.
pub fn causes<'a>(events: &'a [Value], kind: &'a str) -> Vec<&'a str> {
    of_type(events, kind).map(|event| event["why"].as_str().unwrap()).collect()
}

pub trait Readings {
    fn hand(&self, side: Side) -> &HandState;
    /// A seated magazine is not among the items.
    fn item(&self, id: Id) -> &ItemState;
    /// In the pouch, in magazines, in chambers and on the floor.
    fn all_rounds(&self) -> u32;
}

impl Readings for Snapshot {
    fn hand(&self, side: Side) -> &HandState {
        match side {
            Side::Left => &self.player.left,
            Side::Right => &self.player.right,
        }
    }

    #[track_caller]
    fn item(&self, id: Id) -> &ItemState {
        self.items.iter().find(|item| item.id == id).expect("that item is not in the snapshot")
    }

    fn all_rounds(&self) -> u32 {
        let chambered = |item: &ItemState| item.gun.as_ref().is_some_and(|gun| gun.chambered);
        let in_items = self.items.iter().map(|item| item.rounds + u32::from(chambered(item)));
        in_items.chain(self.player.reserve.iter().map(|(_, rounds)| rounds)).sum()
    }
}
