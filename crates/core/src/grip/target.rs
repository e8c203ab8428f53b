//! A thing that a hand can close on, and how the hand then lies.

use bevy::prelude::*;

use crate::{
    avatar::{FingerPose, Socket},
    cue::CueKind,
    id::Id,
    math::{Pose, Side},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub what: Graspable,
    /// The grip pose of the hand that is on it.
    pub pose: Pose,
    pub fingers: FingerPose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graspable {
    Hold(Hold),
    /// A mechanism, and which of its handles.
    Handle(Id, usize),
    /// A guard's neck or gun, or a part of its body once it is down.
    Guard(Id, Socket),
    /// It bears weight while that hand is closed too, and its owner has a firm place higher up.
    Partner {
        id: Id,
        side: Side,
        bears: bool,
    },
    /// That player's own.
    Cable(Id),
}

/// A place to climb by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub kind: HoldKind,
    /// On its surface.
    pub point: Vec3,
    /// The way that it runs.
    pub axis: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HoldKind {
    /// The edge of something that faces up.
    Ledge,
    /// The corner of a beam, or the side of a board.
    Edge,
    /// A rail, a rung or a pipe.
    Bar,
    /// A zip line, with its ends.
    Line([Vec3; 2]),
}

impl Graspable {
    /// As other machines are told of it.
    pub fn holding(self) -> Option<(Id, Socket)> {
        match self {
            Self::Hold(_) => None,
            Self::Handle(id, _) => Some((id, Socket::Handle)),
            Self::Guard(id, socket) => Some((id, socket)),
            Self::Partner { id, .. } => Some((id, Socket::Hand)),
            Self::Cable(id) => Some((id, Socket::Cable)),
        }
    }

    /// Of taking it.
    pub fn cue(self) -> CueKind {
        match self {
            Self::Hold(Hold { kind: HoldKind::Line(_), .. }) => CueKind::ZipStart,
            Self::Hold(_) => CueKind::LedgeGrip,
            Self::Handle(..) | Self::Guard(..) => CueKind::Grab,
            Self::Partner { .. } => CueKind::Clasp,
            Self::Cable(_) => CueKind::CableDraw,
        }
    }

    /// For scripts and prompts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hold(hold) => match hold.kind {
                HoldKind::Ledge => "ledge",
                HoldKind::Edge => "edge",
                HoldKind::Bar => "bar",
                HoldKind::Line(_) => "zip_line",
            },
            Self::Handle(..) => "handle",
            Self::Guard(_, Socket::Neck) => "neck",
            Self::Guard(_, Socket::Weapon) => "weapon",
            Self::Guard(..) => "body",
            Self::Partner { .. } => "partner",
            Self::Cable(_) => "cable",
        }
    }
}
