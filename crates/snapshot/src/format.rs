//! The game's state as `drive` and `--trace` write it. Fields may be added, and none may be
//! renamed or removed. `docs/drive.md` describes them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    avatar::{FingerPose, Mass, Mode, Rope, Socket},
    damage::Reaction,
    guard::{Activity, Alert},
    id::Id,
    item::Reserve,
    math::{Pose, Sided},
    mission::Score,
};
use parapet_guns::{Counter, FireMode};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub frame: u64,
    pub time: f64,
    pub player: PlayerState,
    pub players: Vec<Figure>,
    pub items: Vec<ItemState>,
    pub casings: usize,
    pub targets: Vec<TargetState>,
    pub guards: Vec<GuardState>,
    pub panes: Vec<PaneState>,
    pub mechanisms: Vec<MechanismState>,
    pub devices: Vec<DeviceState>,
    pub markers: Vec<MarkerState>,
    /// While it is open, or its board is near.
    pub panel: Option<PanelState>,
    pub paused: bool,
    pub co_op: bool,
    /// A script's own, which the panel copies to and pastes from.
    pub clipboard: Option<String>,
    pub level: String,
    /// The percentage of a large level that has arrived from the host.
    pub download: Option<u8>,
    pub mission: Option<MissionState>,
    /// Until the last is finished.
    pub lesson: Option<LessonState>,
    pub events: Vec<Value>,
}

/// What anyone can see of a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    pub id: Id,
    /// Of a partner.
    pub name: Option<String>,
    pub pos: Vec3,
    pub head: Pose,
    pub left: HandState,
    pub right: HandState,
    pub health: f32,
    /// 0..1, while a partner is reviving them.
    pub revival: f32,
    pub mode: Mode,
    pub mass: Mass,
    pub rope: Option<Rope>,
    pub wings: Option<Quat>,
    /// 0..1: how well it hides them.
    pub cloak: f32,
    pub bones: BTreeMap<&'static str, Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deref)]
#[non_exhaustive]
pub struct PlayerState {
    #[serde(flatten)]
    #[deref]
    pub(crate) figure: Figure,
    pub vel: Vec3,
    pub top_speed: f32,
    pub eye_height: f32,
    pub arm_scale: f32,
    pub power: f32,
    pub glide_power: f32,
    /// 0 in the dark, to 1.
    pub light: f32,
    /// The one that the grapple would hook now.
    pub node: Option<Vec3>,
    pub step_phase: f32,
    /// From the head to the flat screen's camera.
    pub sway: Pose,
    pub vignette: f32,
    pub wind_noise: f32,
    pub heading: f32,
    pub crouch: f32,
    pub fade: f32,
    pub origin: Pose,
    pub pouch: Vec3,
    pub holsters: [Vec3; 4],
    pub reserve: Reserve,
    pub grips: Sided<GripState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandState {
    #[serde(flatten)]
    pub pose: Pose,
    pub holding: Option<Id>,
    pub socket: Option<Socket>,
    pub fingers: FingerPose,
    pub trigger: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ItemState {
    pub id: Id,
    pub kind: String,
    #[serde(flatten)]
    pub pose: Pose,
    pub vel: Vec3,
    pub rounds: u32,
    pub sockets: BTreeMap<&'static str, Pose>,
    #[serde(flatten)]
    pub gun: Option<GunState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GunState {
    pub chambered: bool,
    /// The id of the one that is seated.
    pub magazine: Option<Id>,
    pub fire_mode: FireMode,
    pub heat: f32,
    pub spread: f32,
    pub slide: f32,
    pub counter: Counter,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TargetState {
    pub id: Id,
    pub pos: Vec3,
    pub health: Option<f32>,
    pub tilt: f32,
    pub marks: Vec<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GuardState {
    pub id: Id,
    pub kind: String,
    pub pos: Vec3,
    pub heading: f32,
    /// It looks along their −Z.
    pub eyes: Pose,
    pub health: f32,
    pub state: Alert,
    pub activity: Activity,
    pub ducking: bool,
    pub disarmed: bool,
    pub torch: bool,
    /// The part of it that no wall hides from this player: its chest, or else its head.
    pub exposed: Option<Vec3>,
    pub suspicion: f32,
    pub focus: Option<Vec3>,
    pub reaction: Option<Reaction>,
    /// Its gun's, which fires along its −Z.
    pub muzzle: Pose,
    /// Empty for a drone.
    pub bones: BTreeMap<&'static str, Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PaneState {
    pub id: Id,
    pub pos: Vec3,
    pub health: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MarkerState {
    pub by: Id,
    pub pos: Vec3,
    pub guard: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PanelState {
    pub title: String,
    pub text: String,
    pub buttons: Vec<ButtonState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ButtonState {
    pub label: String,
    /// Its middle.
    pub pos: Vec3,
    pub pointed_at: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MissionState {
    pub name: String,
    /// None once it is won.
    pub objective: Option<String>,
    /// From 1.
    pub number: usize,
    pub state: Standing,
    /// The places that are marked.
    pub goals: Vec<Vec3>,
    pub consoles: Vec<ConsoleState>,
    pub checkpoint: Vec3,
    /// Its level, from 0.
    pub alarm: u8,
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Running,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConsoleState {
    pub pos: Vec3,
    pub progress: f32,
    /// It wants the cable at `pos`, and not a hand.
    pub terminal: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LessonState {
    pub number: usize,
    pub words: String,
    pub pos: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GripState {
    /// What the hand is closed on, unless that is an item.
    pub on: Option<&'static str>,
    /// What it would take if it closed now.
    pub reach: Option<ReachState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReachState {
    pub kind: &'static str,
    pub id: Option<Id>,
    pub pos: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MechanismState {
    pub id: Id,
    pub kind: String,
    pub name: Option<String>,
    #[serde(flatten)]
    pub pose: Pose,
    pub position: f32,
    pub locked: bool,
    pub on: bool,
    pub handles: Vec<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeviceState {
    pub id: Id,
    /// `lamp`, `beam` or `panel`.
    pub kind: &'static str,
    pub pos: Vec3,
    /// A beam's far end.
    pub to: Option<Vec3>,
    pub on: bool,
    /// None for a lamp that has no bulb to break.
    pub health: Option<f32>,
}
