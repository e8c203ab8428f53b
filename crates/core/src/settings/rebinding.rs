//! Keys and buttons that the player has moved from their usual places.

use std::{collections::BTreeMap, fmt};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Pairs of a usual key or button, and the one that does its work instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rebinds<T>(Vec<(T, T)>);

impl<T> Default for Rebinds<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Rebinds<T> {
    pub fn place_of(&self, usual: T) -> T {
        self.0.iter().find(|(from, _)| *from == usual).map_or(usual, |&(_, to)| to)
    }

    /// Whichever of those `in_use` was at `to` takes the place that this leaves.
    pub fn rebound(&self, usual: T, to: T, in_use: impl IntoIterator<Item = T>) -> Self {
        let mut pairs = Vec::new();
        for other in in_use {
            let place = match self.place_of(other) {
                _ if other == usual => to,
                place if place == to => self.place_of(usual),
                place => place,
            };
            if place != other && !pairs.contains(&(other, place)) {
                pairs.push((other, place));
            }
        }
        Self(pairs)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Key(KeyCode),
    Mouse(MouseButton),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => {
                f.write_str(&format!("{key:?}").replace("Key", "").replace("Digit", ""))
            }
            Self::Mouse(button) => write!(f, "{button:?} click"),
        }
    }
}

/// A button under a thumb, on the hand that turns or the one that moves.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Thumb {
    TurningLower,
    TurningUpper,
    TurningStick,
    MovingLower,
    MovingUpper,
    MovingStick,
}

impl Thumb {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// What is printed on each, on the controllers in hand.
#[derive(Resource, Default)]
pub struct ThumbNames(pub BTreeMap<Thumb, String>);

impl ThumbNames {
    pub fn of(&self, thumb: Thumb) -> &str {
        self.0.get(&thumb).map_or(
            match thumb {
                Thumb::TurningLower => "turning lower",
                Thumb::TurningUpper => "turning upper",
                Thumb::TurningStick => "turning stick click",
                Thumb::MovingLower => "moving lower",
                Thumb::MovingUpper => "moving upper",
                Thumb::MovingStick => "moving stick click",
            },
            String::as_str,
        )
    }
}
