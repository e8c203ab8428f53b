//! Builds a level from its file: the parts, the city and the roads.

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, Model, parse_ron},
    level::{Form, Outline, Outlines},
    light::Lamp,
    math::Pose,
    mission::Console,
};

use crate::{
    district,
    file::{LONGEST_WORDS, LevelFile},
    kit::Kit,
    lamps::{LampEntry, fit_bulbs},
    limits::check_limits,
    roads::Roads,
    scenery::{Block, BlockEntry, MOST_BLOCKS, MOST_TRIM, Scenery, Shape, Surface},
    source::LevelSource,
    style::CityStyle,
    traffic::Traffic,
};

const MOST_PANES: usize = 2048;
const MOST_SIGNS: usize = 512;
/// Metres across a zip line.
const LINE_WIDTH: f32 = 0.024;
/// Metres over the place of a thing that must be in the open.
const THING_CLEARANCE: f32 = 0.05;

pub struct Level {
    pub source: LevelSource,
    pub(crate) file: LevelFile,
    pub(crate) scenery: Scenery,
    pub(crate) traffic: Option<Traffic>,
    pub(crate) outlines: Outlines,
    pub(crate) sockets: Sockets,
    pub(crate) lamps: Vec<LampEntry>,
}

/// In their models' frames.
pub struct Sockets {
    /// Where a hand works a console.
    pub pad: Pose,
    /// Where a cradle holds the core.
    pub rest: Pose,
    /// A terminal's.
    pub ports: [Pose; Console::PORTS],
}

impl Sockets {
    fn load(files: &Files) -> Result<Self, DataError> {
        let (terminal, mut ports) =
            (Model::load(files, "models/terminal.glb", 0)?, [Pose::IDENTITY; _]);
        for (port, nth) in ports.iter_mut().zip(1..) {
            *port = terminal.node(&format!("port_{nth}"))?;
        }
        let pad = Model::load(files, "models/console.glb", 0)?.node("pad")?;
        Ok(Self { pad, rest: Model::load(files, "models/cradle.glb", 0)?.node("rest")?, ports })
    }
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
        let outlines = outlines_of(&scenery, &file);
        // One part may stand where another would have put something.
        let strewn = scenery.things.split_off(file.things.len());
        scenery.things.extend(strewn.into_iter().filter(|(_, pose)| {
            let point = pose.pos + Vec3::Y * THING_CLEARANCE;
            !outlines.near(point, 0.0).iter().any(|it| it.contains(point))
        }));
        Ok(Level {
            source: self.clone(),
            traffic: traffic.transpose().map_err(|cause| self.fault("cars", cause))?,
            outlines,
            lamps: fit_bulbs(&mut scenery),
            sockets: Sockets::load(files)?,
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
                ("lamps", scenery.lamps.len(), Lamp::MOST, "lamps"),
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
        trim: zip_lines(file)
            .chain(file.fittings.iter().chain(&file.trim).map(placed))
            .take(MOST_TRIM)
            .collect(),
        is_trim_cut: file.zip_lines.len() + file.fittings.len() + file.trim.len() > MOST_TRIM,
        nodes: file.nodes.iter().map(|node| node.0).collect(),
        lamps: file.lamps.iter().map(|&(range, at)| (range, at.0)).collect(),
        signs: file.signs.iter().map(|(sign, spot)| (sign.clone(), Pose::from(*spot))).collect(),
        things: file.things.iter().map(|(name, spot)| (name.clone(), Pose::from(*spot))).collect(),
    };
    for entry in &file.parts {
        if let Some(part) = kit.get(&entry.part).filter(|_| !scenery.is_full()) {
            part.place(entry.placement(), &mut scenery);
            part.strew(entry.placement(), &mut scenery);
        }
    }
    scenery
}

fn zip_lines(file: &LevelFile) -> impl Iterator<Item = (Block, Pose)> {
    file.zip_lines.iter().map(|&(from, to)| {
        let (way, length) = (to.0 - from.0).normalize_and_length();
        let block = Block {
            shape: Shape::Pipe,
            ..Block::new(Vec2::splat(LINE_WIDTH).extend(length), Surface::Accent)
        };
        (block, Pose::new(from.0.midpoint(to.0), Quat::from_rotation_arc(Vec3::Z, way)))
    })
}

/// Nothing touches a level's own trim, and glass may not be there for long.
fn outlines_of(scenery: &Scenery, file: &LevelFile) -> Outlines {
    let (lines, trim) = scenery.trim.split_at(file.zip_lines.len());
    let (fittings, trim) = trim.split_at(file.fittings.len());
    let trim = fittings.iter().chain(trim.iter().skip(file.trim.len()));
    let lines = lines
        .iter()
        .filter_map(|(block, pose)| Some(Outline { form: Form::ZipLine, ..block.outline(*pose)? }));
    let rest =
        scenery.blocks.iter().chain(trim).filter(|(block, _)| block.surface != Surface::Glass);
    Outlines::new(lines.chain(rest.filter_map(|(block, pose)| block.outline(*pose))).collect())
}
