//! Where a guard is going and looking.

use std::{collections::VecDeque, sync::Arc};

use bevy::{math::bounding::Aabb3d, prelude::*};
use parapet_core::mechanism::DoorLeaf;

use super::traversal::Traversal;
use crate::nav::link::Link;

/// The corners that a guard has yet to pass.
#[derive(Component, Default, Deref)]
pub struct NavPath(pub(crate) VecDeque<Vec3>);

#[derive(Component, Default)]
pub struct Steering {
    pub goal: Option<Vec3>,
    pub attention: Attention,
    /// The yaw of the way that it last went.
    pub bearing: f32,
    /// 0..1 through one scan from side to side and back.
    pub scan_phase: f32,
    pub pace: MoveSpeed,
    pub speed: f32,
    pub fall_speed: f32,
    /// Whether it has met the floor since it was placed.
    pub has_footing: bool,
    /// It has been pushed off the line to its next corner, which may now graze a wall.
    pub is_astray: bool,
    /// Metres before its goal at which its path ends.
    pub stops_short: f32,
    /// The island that it stands on, once it has left its post's.
    pub island: Option<usize>,
    /// The links on its path. Both ends of each are corners.
    pub links: VecDeque<Arc<Link>>,
    pub traversal: Option<Traversal>,
    pub detour: Option<Detour>,
    /// The doors that its path has been changed for, so that it goes round none twice.
    pub doors_passed: Vec<DoorLeaf>,
    /// What must be mapped before it can get to its goal.
    pub wanted_area: Option<Aabb3d>,
    /// That has now been mapped, or its way is blocked.
    pub must_replan: bool,
}

impl Steering {
    pub fn is_falling(&self) -> bool {
        self.fall_speed > 0.0
    }

    pub fn direction(&self) -> Vec3 {
        Quat::from_rotation_y(self.bearing) * Vec3::NEG_Z
    }
}

/// The first corners of its path, which take it round an open door or out of that door's swing.
#[derive(Clone, Copy)]
pub struct Detour {
    pub leaf: DoorLeaf,
    pub corners_after: usize,
    /// It shuts the door from the last of them.
    pub shuts: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MoveSpeed {
    #[default]
    Walk,
    Run,
}

#[derive(Clone, Copy, Default)]
pub enum Attention {
    #[default]
    Unchanged,
    On(Vec3),
    /// From side to side of a yaw and pitch.
    Scan {
        about: Vec2,
        by: f32,
    },
}

impl Attention {
    /// The yaw and pitch of a direction.
    pub fn angles(way: Vec3) -> Vec2 {
        Vec2::new(f32::atan2(-way.x, -way.z), way.y.atan2(way.xz().length()))
    }
}
