//! What the ammunition counter on a gun reads.

use bevy::prelude::*;
use serde::Serialize;

use crate::{Gun, Rounds, Spec};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Counter {
    /// In the seated magazine and the chamber.
    pub rounds: u32,
    pub level: AmmoLevel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AmmoLevel {
    Normal,
    Low,
    #[default]
    Empty,
}

pub fn count(mut guns: Query<(&Gun, &Spec, &Rounds, &mut Counter)>, magazines: Query<&Rounds>) {
    for (gun, spec, chamber, mut counter) in &mut guns {
        let magazine = gun.seated_magazine().and_then(|magazine| magazines.get(magazine).ok());
        let rounds = chamber.saturating_add(magazine.map_or(0, |rounds| **rounds));
        let level = match rounds {
            0 => AmmoLevel::Empty,
            few if few <= spec.low_ammunition => AmmoLevel::Low,
            _ => AmmoLevel::Normal,
        };
        *counter = Counter { rounds, level };
    }
}
