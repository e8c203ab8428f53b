//! Keeps each gun's ammunition counter true.

use bevy::prelude::*;

use crate::state::{
    counter::{AmmoLevel, Counter},
    gun::Gun,
    item::{Rounds, Spec},
};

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
