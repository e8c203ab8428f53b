//! The types of `look/surfaces.ron`, which explains each field.

use std::{collections::BTreeMap, ops::Index};

use bevy::prelude::*;
use parapet_city::Surface;
use parapet_core::{
    data::{DataError, Files, Tuning},
    units::*,
};
use serde::Deserialize;
use strum::VariantArray;

/// One for each [`Surface`], in its order.
#[derive(Resource, Clone, Deref)]
pub struct Finishes(Vec<Finish>);

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    pub colour: Rgb,
    pub roughness: Fraction,
    pub debris: Debris,
    #[serde(default)]
    pub pattern: Pattern,
    #[serde(default)]
    pub cell: (Metres, Metres),
    #[serde(default)]
    pub line: (Metres, Metres),
    #[serde(default)]
    pub mottle: Fraction,
    #[serde(default)]
    pub sheen: Fraction,
    #[serde(default)]
    pub glow: Factor,
    #[serde(default)]
    pub glow_after_dark: Factor,
}

/// `scenery.wgsl` knows them by number.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Pattern {
    #[default]
    Plain,
    Panels,
    Slats,
    Leaves,
    Streets,
    Windows,
}

/// What a round leaves and throws up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Debris {
    Dust,
    Sparks,
    Glass,
    Leaves,
}

impl Finish {
    pub(crate) fn is_glazed(&self) -> bool {
        self.pattern == Pattern::Windows
    }

    /// The share of light that it sends on, with its windows averaged in.
    pub(crate) fn albedo(&self) -> Vec3 {
        const WINDOW: Vec3 = Vec3::new(0.12, 0.22, 0.36);
        let open = |line: Metres, cell: Metres| 1.0 - line.0 / cell.0.max(line.0).max(f32::EPSILON);
        let glass = open(self.line.0, self.cell.0) * open(self.line.1, self.cell.1);
        self.colour.linear().lerp(WINDOW, glass * f32::from(self.is_glazed()))
    }

    pub fn emission(&self, is_dark: bool) -> f32 {
        self.glow.0 + self.glow_after_dark.0 * f32::from(is_dark)
    }
}

impl Index<Surface> for Finishes {
    type Output = Finish;

    fn index(&self, surface: Surface) -> &Finish {
        &self.0[surface as usize]
    }
}

impl Tuning for Finishes {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "look/surfaces.ron";
        let table: BTreeMap<Surface, Finish> = files.ron(PATH)?;
        let find = |surface| {
            let missing = || DataError::new(PATH, format!("has no entry for {surface:?}"));
            table.get(surface).copied().ok_or_else(missing)
        };
        Surface::VARIANTS.iter().map(find).collect::<Result<_, _>>().map(Self)
    }
}
