//! Builds a level from its file: the parts, the city and the roads.

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, Model, parse_ron},
    math::Pose,
};

use crate::{
    district,
    file::{LONGEST_WORDS, LevelFile, MOST_THINGS},
    kit::Kit,
    limits::check_limits,
    roads::Roads,
    scenery::{BlockEntry, Lamp, MOST_BLOCKS, MOST_TRIM, Scenery, Surface},
    source::LevelSource,
    style::CityStyle,
    traffic::Traffic,
};

const MOST_PANES: usize = 2048;
const MOST_SIGNS: usize = 512;

pub struct Level {
    pub source: LevelSource,
    pub(crate) file: LevelFile,
    pub(crate) scenery: Scenery,
    pub(crate) traffic: Option<Traffic>,
    /// In their models' frames: where a hand works a console, and where a cradle holds the core.
    pub(crate) pad: Pose,
    pub(crate) rest: Pose,
}

impl LevelSource {
    pub fn parse(&self, files: &Files) -> Result<Level, DataError> {
        self.build(files).map_err(|error| self.locate(files, error))
    }

    fn build(&self, files: &Files) -> Result<Level, DataError> {
        let (file, kit) = (parse_ron::<LevelFile>(&self.file, &self.text)?, Kit::load(files)?);
        file.validate(self, files, &kit)?;
        let style = CityStyle::load(files, &kit)?;
        let mut scenery = own_scenery(&file, &kit);
        self.check_scenery(&scenery)?;
        if let Some(city) = &file.city {
            city.validate(self)?;
            district::build(city, &style, &kit, &mut scenery);
            check_limits(self, &[("city", scenery.blocks.len(), MOST_BLOCKS, "blocks")])?;
        }
        let roads = match (&file.roads, &file.city) {
            (Some(own), _) => Some((Roads::written(own, &style.traffic, self)?, own.cars)),
            (None, Some(city)) => {
                Some((district::streets(city, &style.traffic, &scenery), city.cars))
            }
            (None, None) => None,
        };
        let seed = file.city.as_ref().map_or(0, |city| city.seed);
        let traffic = roads.map(|(roads, cars)| Traffic::new(roads, cars, seed, style.traffic));
        Ok(Level {
            source: self.clone(),
            traffic: traffic.transpose().map_err(|cause| self.fault("cars", cause))?,
            pad: Model::load(files, "models/console.glb", 0)?.node("pad")?,
            rest: Model::load(files, "models/cradle.glb", 0)?.node("rest")?,
            file,
            scenery,
        })
    }

    fn check_scenery(&self, scenery: &Scenery) -> Result<(), DataError> {
        let panes = scenery.blocks.iter().filter(|(block, _)| block.surface == Surface::Glass);
        let longest_sign = scenery.signs.iter().map(|(sign, _)| sign.text.len()).max();
        check_limits(
            self,
            &[
                ("blocks", scenery.blocks.len(), MOST_BLOCKS, "blocks"),
                ("blocks", panes.count(), MOST_PANES, "panes of glass"),
                ("nodes", scenery.nodes.len(), MOST_BLOCKS, "nodes"),
                ("lamps", scenery.lamps.len(), MOST_THINGS, "lamps"),
                ("signs", scenery.signs.len(), MOST_SIGNS, "signs"),
                ("signs", longest_sign.unwrap_or(0), LONGEST_WORDS, "bytes on a sign"),
            ],
        )
    }
}

fn own_scenery(file: &LevelFile, kit: &Kit) -> Scenery {
    let placed = |entry: &BlockEntry| (entry.block(), entry.pose());
    let mut scenery = Scenery {
        blocks: file.blocks.iter().map(placed).collect(),
        trim: file.trim.iter().take(MOST_TRIM).map(placed).collect(),
        is_trim_cut: file.trim.len() > MOST_TRIM,
        nodes: file.nodes.iter().map(|node| node.0).collect(),
        lamps: file.lamps.iter().map(|&(range, at)| (Lamp(range), at.0)).collect(),
        signs: file.signs.iter().map(|(sign, spot)| (sign.clone(), Pose::from(*spot))).collect(),
    };
    for entry in &file.parts {
        if let Some(part) = kit.get(&entry.part).filter(|_| !scenery.is_full()) {
            part.place(entry.placement(), &mut scenery);
        }
    }
    scenery
}
