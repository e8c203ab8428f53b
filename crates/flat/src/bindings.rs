//! Which key or button means what, from `bindings/keyboard.ron`.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{Action, ButtonNames, Verb, tuning_file};
use serde::Deserialize;

use crate::Look;

tuning_file!(Bindings, "bindings/keyboard.ron");

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Forward,
    Back,
    Left,
    Right,
    RopeIn,
    RopeOut,
    Fire,
    Aim,
    Reload,
    PickUp,
    Drop,
    ThrowGun,
    /// A full one from the pouch, for the gun that is held.
    ThrowMagazine,
    /// From 1.
    Holster(u8),
    Hold(Action),
}

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bindings {
    keys: Vec<(KeyCode, Intent)>,
    mouse: Vec<(MouseButton, Intent)>,
}

impl Bindings {
    /// What to call the key for an intent on screen.
    pub fn name_of(&self, intent: Intent) -> String {
        let key = self.keys.iter().find(|(_, bound)| *bound == intent);
        let button = self.mouse.iter().find(|(_, bound)| *bound == intent);
        match (key, button) {
            (Some((key, _)), _) => format!("{key:?}").replace("Key", "").replace("Digit", ""),
            (_, Some((button, _))) => format!("{button:?} click"),
            _ => "unbound".into(),
        }
    }
}

pub fn name_buttons(bindings: Res<Bindings>, mut names: ResMut<ButtonNames>) {
    if !bindings.is_changed() {
        return;
    }
    let all = |intents: [Intent; 4]| intents.map(|intent| bindings.name_of(intent)).join(" ");
    let held = |action| bindings.name_of(Intent::Hold(action));
    *names = ButtonNames::new(|verb| match verb {
        Verb::Move => all([Intent::Forward, Intent::Left, Intent::Back, Intent::Right]),
        Verb::Turn => "mouse".into(),
        Verb::Sprint => held(Action::Sprint),
        Verb::Jump => held(Action::Jump),
        Verb::Crouch => held(Action::Crouch),
        Verb::Dash => held(Action::Dash),
        Verb::Mass => held(Action::Mass),
        Verb::Glide => held(Action::Glide),
        Verb::Grapple => held(Action::Grapple),
        Verb::Menu => held(Action::Menu),
        Verb::RopeIn => bindings.name_of(Intent::RopeIn),
        Verb::Grab => bindings.name_of(Intent::PickUp),
        Verb::Fire => bindings.name_of(Intent::Fire),
        Verb::Reload => bindings.name_of(Intent::Reload),
        Verb::Holster => all([1, 2, 3, 4].map(Intent::Holster)),
    });
}

#[derive(SystemParam)]
pub struct Intents<'w> {
    bindings: Res<'w, Bindings>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
}

impl Intents<'_> {
    /// A tap that began and ended within one frame counts for that frame.
    pub fn held(&self, look: &Look) -> Vec<Intent> {
        let keys = self
            .bindings
            .keys
            .iter()
            .filter(|(key, _)| self.keys.pressed(*key) || self.keys.just_pressed(*key));
        let buttons = self.bindings.mouse.iter().filter(|(button, _)| {
            look.has_mouse && (self.mouse.pressed(*button) || self.mouse.just_pressed(*button))
        });
        keys.map(|bound| bound.1).chain(buttons.map(|bound| bound.1)).collect()
    }

    pub fn pressed(&self) -> impl Iterator<Item = Intent> {
        let keys = self.bindings.keys.iter().filter(|(key, _)| self.keys.just_pressed(*key));
        let buttons =
            self.bindings.mouse.iter().filter(|(button, _)| self.mouse.just_pressed(*button));
        keys.map(|bound| bound.1).chain(buttons.map(|bound| bound.1))
    }
}
