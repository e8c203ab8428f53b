//! The level file. `docs/levels.md` describes it.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
use parapet_core::{
    DataError, Files, GuardPlacement, GunName, Pose, TargetKind, parse_ron, read_text, units::*,
};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST_BLOCKS: usize = 50_000;
/// Of each of guns, targets, crates, signs, winds and rings.
const MOST_THINGS: usize = 256;
const MOST_MIRRORS: usize = 8;
const MOST_PANES: usize = 2048;
const LONGEST_ROUTE: usize = 64;
/// Metres from a guard's post to a point of its route. Its navigation mesh spans them all.
const FARTHEST_PATROL: f32 = 150.0;
const LONGEST_SIGN: usize = 400;

/// A level's text, which is what recordings keep and servers send.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelSource {
    pub file: String,
    pub text: String,
}

impl LevelSource {
    /// Finds a level in the assets by name, or else on disk by path.
    pub fn find(files: &Files, name_or_path: &str) -> Result<Self, DataError> {
        let names: Vec<_> = files.names_in("levels").collect();
        if names.contains(&name_or_path) {
            let file = format!("levels/{name_or_path}.ron");
            let text = files.text(&file)?;
            Ok(Self { file, text })
        } else if Path::new(name_or_path).exists() {
            let text = read_text(Path::new(name_or_path))?;
            Ok(Self { file: name_or_path.into(), text })
        } else {
            let cause = format!("no such level or file. The levels are: {}", names.join(", "));
            Err(DataError::new(name_or_path, cause))
        }
    }

    pub fn parse(&self, files: &Files) -> Result<Level, DataError> {
        let level: Level = parse_ron(&self.file, &self.text)?;
        let in_field = |field, cause| DataError::in_field(&self.file, &self.text, field, cause);
        if let Some((field, cause)) = level.fault() {
            return Err(in_field(field, cause));
        }
        let is_known = |gun: &str| files.names_in("guns").any(|known| known == gun);
        if let Some((gun, _)) = level.guns.iter().find(|(gun, _)| !is_known(gun)) {
            let error = in_field("guns", format!("there is no gun named `{gun}`"));
            return Err(error.on_line_with(&self.text, &format!("\"{gun}\"")));
        }
        let is_known = |kind: &str| files.names_in("guards").any(|known| known == kind);
        if let Some(GuardEntry { kind, .. }) = level.guards.iter().find(|it| !is_known(&it.kind)) {
            let error = in_field("guards", format!("there is no kind of guard named `{kind}`"));
            return Err(error.on_line_with(&self.text, &format!("\"{kind}\"")));
        }
        Ok(level)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    version: u32,
    pub(crate) start: Spot,
    pub(crate) lost_below: Altitude,
    pub(crate) blocks: Vec<BlockEntry>,
    #[serde(default)]
    pub(crate) guns: Vec<(GunName, Spot)>,
    #[serde(default)]
    pub(crate) targets: Vec<(TargetKind, Spot)>,
    #[serde(default)]
    pub(crate) crates: Vec<Spot>,
    #[serde(default)]
    pub(crate) signs: Vec<(Sign, Spot)>,
    /// Besides those that every tower has on its corners.
    #[serde(default)]
    pub(crate) nodes: Vec<Xyz>,
    #[serde(default)]
    pub(crate) winds: Vec<(WindEntry, Spot)>,
    #[serde(default)]
    pub(crate) mirrors: Vec<Spot>,
    /// Each with its radius.
    #[serde(default)]
    pub(crate) rings: Vec<(Metres, Spot)>,
    #[serde(default)]
    pub(crate) guards: Vec<GuardEntry>,
}

impl Level {
    fn fault(&self) -> Option<(&'static str, String)> {
        if self.version != VERSION {
            return Some(("version", format!("this Parapet reads version {VERSION}")));
        }
        let longest_sign = self.signs.iter().map(|(sign, _)| sign.text.len()).max();
        let longest_route = self.guards.iter().map(|guard| guard.route.len()).max();
        let panes = self.blocks.iter().filter(|block| block.surface == Surface::Glass).count();
        for (field, count, limit, of) in [
            ("blocks", self.blocks.len(), MOST_BLOCKS, "blocks"),
            ("blocks", panes, MOST_PANES, "panes of glass"),
            ("guards", self.guards.len(), GuardPlacement::MOST, "guards"),
            ("guards", longest_route.unwrap_or(0), LONGEST_ROUTE, "points on a route"),
            ("nodes", self.nodes.len(), MOST_BLOCKS, "nodes"),
            ("mirrors", self.mirrors.len(), MOST_MIRRORS, "mirrors"),
            ("winds", self.winds.len(), MOST_THINGS, "winds"),
            ("rings", self.rings.len(), MOST_THINGS, "rings"),
            ("guns", self.guns.len(), MOST_THINGS, "guns"),
            ("targets", self.targets.len(), MOST_THINGS, "targets"),
            ("crates", self.crates.len(), MOST_THINGS, "crates"),
            ("signs", self.signs.len(), MOST_THINGS, "signs"),
            ("signs", longest_sign.unwrap_or(0), LONGEST_SIGN, "bytes on a sign"),
        ] {
            if count > limit {
                return Some((field, format!("over the limit of {limit} {of}")));
            }
        }
        let strays = |guard: &GuardEntry| {
            guard.route.iter().any(|point| point.0.distance(guard.post.at.0) > FARTHEST_PATROL)
        };
        if self.guards.iter().any(strays) {
            return Some((
                "guards",
                format!("a route goes over {FARTHEST_PATROL} m from its post"),
            ));
        }
        if self.start.at.0.y <= self.lost_below.0 {
            return Some(("lost_below", "must be lower than the start".into()));
        }
        None
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BlockEntry {
    at: Xyz,
    pub size: Size,
    #[serde(default)]
    yaw: Degrees,
    #[serde(default)]
    pitch: Degrees,
    #[serde(default)]
    pub surface: Surface,
}

impl BlockEntry {
    pub fn pose(&self) -> Pose {
        let Self { at, yaw, pitch, .. } = *self;
        Spot { at, yaw, pitch, roll: default() }.into()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GuardEntry {
    pub kind: Arc<str>,
    pub post: Spot,
    #[serde(default)]
    pub route: Vec<Xyz>,
}

/// It blows the way that its spot faces.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WindEntry {
    pub size: Size,
    pub strength: MetresPerSecondSquared,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Xyz")]
pub(crate) struct Size(pub Vec3);

impl TryFrom<Xyz> for Size {
    type Error = &'static str;

    fn try_from(Xyz(size): Xyz) -> Result<Self, Self::Error> {
        (size.min_element() > 0.0)
            .then_some(Self(size))
            .ok_or("a size must be above zero on each axis")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Surface {
    #[default]
    White,
    /// Paving.
    Floor,
    /// Marks the way.
    Accent,
    Dark,
    /// A tower's side, with windows.
    Facade,
    /// It breaks.
    Glass,
}

/// Lettering that is read from its +Z side.
#[derive(Component, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub text: String,
    /// Of one line.
    pub height: Metres,
}
