//! Finds ladders, which no level marks: they are level rods, one within reach above another.

use std::collections::BTreeMap;

use bevy::{math::bounding::Aabb3d, prelude::*};
use parapet_core::{
    level::{Form, Outline, Outlines},
    math::horizontal,
};

use crate::data::RouteTuning;

/// Metres across within which rungs are one over the other.
const ALIGNED: f32 = 0.1;
/// The sine of the most that a rung slopes.
const LEVEL: f32 = 0.1;

pub struct Ladder {
    /// The middle of its lowest rung.
    pub foot: Vec3,
    /// The height of its highest.
    pub top: f32,
    /// Level and square to its rungs, toward the wall or away from it.
    pub normal: Vec3,
}

pub fn find(outlines: &Outlines, area: Aabb3d, tuning: &RouteTuning) -> Vec<Ladder> {
    let (courier, search) = (&tuning.courier, &tuning.search);
    let is_rung = |it: &&Outline| {
        it.form == Form::Round
            && 2.0 * it.half_size.xy().max_element() <= courier.thickest_rung
            && 2.0 * it.half_size.z <= search.longest_rung.0
            && it.pose.forward().y.abs() < LEVEL
    };
    let (middle, half_size) = (area.min.midpoint(area.max), (area.max - area.min) / 2.0);
    let near = outlines.near(middle.into(), half_size.max_element());
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for rung in near.into_iter().filter(is_rung) {
        let column = (rung.pose.pos.xz() / ALIGNED).round().as_ivec2();
        columns.entry(column.to_array()).or_default().push(rung.pose);
    }
    let mut ladders = Vec::new();
    for mut rungs in columns.into_values() {
        rungs.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let runs = rungs.chunk_by(|a, b| b.pos.y - a.pos.y <= courier.widest_rung_gap);
        ladders.extend(runs.filter(|it| it.len() >= search.fewest_rungs.into()).map(|run| {
            Ladder {
                foot: run[0].pos,
                top: run[run.len() - 1].pos.y,
                normal: horizontal(run[0].forward()).cross(Vec3::Y).normalize_or_zero(),
            }
        }));
    }
    ladders
}
