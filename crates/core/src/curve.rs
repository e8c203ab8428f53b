//! A curve in tuning: straight lines between points, and level beyond the ends.

use std::marker::PhantomData;

use bevy::math::curve::{Curve as _, UnevenSampleAutoCurve};
use serde::Deserialize;

use crate::units::Unit;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<(X, Y)>", bound = "(X, Y): Deserialize<'de>")]
pub struct Curve<X: Unit, Y: Unit> {
    curve: UnevenSampleAutoCurve<f32>,
    peak: f32,
    units: PhantomData<(X, Y)>,
}

impl<X: Unit, Y: Unit> Curve<X, Y> {
    pub fn at(&self, x: f32) -> f32 {
        self.curve.sample_clamped(x)
    }

    /// The largest value, ignoring sign.
    pub fn peak(&self) -> f32 {
        self.peak
    }

    pub fn start(&self) -> f32 {
        self.curve.domain().start()
    }

    pub fn end(&self) -> f32 {
        self.curve.domain().end()
    }
}

impl<X: Unit, Y: Unit> TryFrom<Vec<(X, Y)>> for Curve<X, Y> {
    type Error = &'static str;

    fn try_from(points: Vec<(X, Y)>) -> Result<Self, Self::Error> {
        if !points.is_sorted_by(|a, b| a.0.value() < b.0.value()) {
            return Err("a curve's points must be in rising order");
        }
        let points = points.iter().map(|(x, y)| (x.value(), y.value()));
        Ok(Self {
            peak: points.clone().map(|(_, y)| y.abs()).fold(0.0, f32::max),
            curve: UnevenSampleAutoCurve::new(points).or(Err("a curve needs two points"))?,
            units: PhantomData,
        })
    }
}
