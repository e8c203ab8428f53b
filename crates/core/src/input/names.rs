//! What the device in hand calls its buttons.

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::VariantArray;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Move,
    Sprint,
    Turn,
    Jump,
    Crouch,
    Dash,
    Mass,
    Glide,
    Grapple,
    RopeIn,
    Grab,
    Fire,
    Reload,
    Holster,
    Menu,
    Cloak,
}

/// What the device in hand calls the button for each verb. Its source of input keeps it true.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct ButtonNames(BTreeMap<Verb, String>);

impl ButtonNames {
    pub fn new(name: impl Fn(Verb) -> String) -> Self {
        Self(Verb::VARIANTS.iter().map(|&verb| (verb, name(verb))).collect())
    }

    /// Replaces each verb in braces.
    pub fn fill_in(&self, words: &str) -> String {
        self.0.iter().fold(words.into(), |words, (&verb, name)| {
            words.replace(&format!("{{{}}}", <&str>::from(verb)), &format!("[{name}]"))
        })
    }
}

/// A script has no buttons, so it is told the verbs.
impl Default for ButtonNames {
    fn default() -> Self {
        Self::new(|verb| <&str>::from(verb).into())
    }
}
