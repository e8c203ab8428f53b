//! The types of `tuning/endless.ron`, which explains each field.

use parapet_core::units::*;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndlessTuning {
    pub roofs: (u8, u8),
    pub street: Altitude,
    pub lost_below: Altitude,
    pub way: (Altitude, Altitude),
    pub neighbours: (Altitude, Altitude),
    pub margin: u8,
    pub cars: usize,
    pub jump: (Metres, Metres),
    pub wall_run: Metres,
    pub rise: (Metres, Metres),
    pub drop: (Metres, Metres),
    pub cover: Vec<String>,
    pub cover_at: Metres,
    pub beat_at: Metres,
    pub second_guard: Fraction,
    pub watchers: Vec<String>,
    pub drone_height: Metres,
    pub jobs: Vec<Job>,
    pub guns: Vec<String>,
    pub places: Vec<String>,
    pub kinds_of_place: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub words: String,
    pub consoles: usize,
    pub takes: Seconds,
    #[serde(default)]
    pub lasts: Option<Seconds>,
    #[serde(default)]
    pub is_alarm: bool,
}
