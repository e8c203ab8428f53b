//! Which key or button means what, from `bindings/keyboard.ron`.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    courier::LocalSettings,
    input::{Action, ButtonNames, Verb},
    settings::{Key, Settings},
    tuning_file,
};
use serde::Deserialize;

use crate::mouse_look::MouseLook;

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
    /// Before the player has moved any.
    pub fn usual(&self) -> impl Iterator<Item = (Key, Intent)> {
        let keys = self.keys.iter().map(|&(key, intent)| (Key::Key(key), intent));
        keys.chain(self.mouse.iter().map(|&(button, intent)| (Key::Mouse(button), intent)))
    }

    pub fn usual_key(&self, intent: Intent) -> Option<Key> {
        self.usual().find(|(_, bound)| *bound == intent).map(|(key, _)| key)
    }

    /// What to call the key for an intent on screen.
    pub fn name_of(&self, intent: Intent, settings: &Settings) -> String {
        self.usual_key(intent)
            .map_or("unbound".into(), |key| settings.keys.place_of(key).to_string())
    }
}

impl Intent {
    /// Each with what a player would call it.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Forward, "forward"),
        (Self::Back, "back"),
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Hold(Action::Jump), "jump, hover, rope in"),
        (Self::Hold(Action::Sprint), "sprint"),
        (Self::Hold(Action::Crouch), "crouch, slide, rope out"),
        (Self::Hold(Action::Glide), "glide"),
        (Self::Hold(Action::Grapple), "grapple"),
        (Self::Hold(Action::Dash), "dash"),
        (Self::Hold(Action::Mass), "next mass"),
        (Self::PickUp, "pick up, hold on, use"),
        (Self::Fire, "fire"),
        (Self::Aim, "aim"),
        (Self::Reload, "reload"),
        (Self::Hold(Action::FireMode), "fire mode"),
        (Self::Hold(Action::Strike), "strike, push off"),
        (Self::Drop, "drop"),
        (Self::ThrowGun, "throw, fling"),
        (Self::ThrowMagazine, "throw a magazine"),
        (Self::Hold(Action::Mark), "place a marker"),
        (Self::Hold(Action::Menu), "menu"),
        (Self::Holster(1), "holster 1"),
        (Self::Holster(2), "holster 2"),
        (Self::Holster(3), "holster 3"),
        (Self::Holster(4), "holster 4"),
        (Self::Hold(Action::Cloak), "cloak"),
    ];
}

pub fn name_buttons(
    bindings: Res<Bindings>,
    settings: LocalSettings,
    mut names: ResMut<ButtonNames>,
) {
    if !bindings.is_changed() && !settings.is_changed() {
        return;
    }
    let name_of = |intent| bindings.name_of(intent, &settings);
    let all = |intents: [Intent; 4]| intents.map(name_of).join(" ");
    let held = |action| name_of(Intent::Hold(action));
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
        Verb::Cloak => held(Action::Cloak),
        Verb::Menu => held(Action::Menu),
        Verb::RopeIn => name_of(Intent::RopeIn),
        Verb::Grab => name_of(Intent::PickUp),
        Verb::Fire => name_of(Intent::Fire),
        Verb::Reload => name_of(Intent::Reload),
        Verb::Holster => all([1, 2, 3, 4].map(Intent::Holster)),
    });
}

#[derive(SystemParam)]
pub struct Intents<'w, 's> {
    bindings: Res<'w, Bindings>,
    settings: LocalSettings<'w, 's>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
}

impl Intents<'_, '_> {
    /// A tap that began and ended within one frame counts for that frame.
    pub fn held(&self, look: &MouseLook) -> Vec<Intent> {
        self.whose_key(|key| match key {
            Key::Key(key) => self.keys.pressed(key) || self.keys.just_pressed(key),
            Key::Mouse(it) => {
                look.has_mouse && (self.mouse.pressed(it) || self.mouse.just_pressed(it))
            }
        })
        .collect()
    }

    pub fn pressed(&self, look: &MouseLook) -> impl Iterator<Item = Intent> {
        self.whose_key(|key| match key {
            Key::Key(key) => self.keys.just_pressed(key),
            Key::Mouse(button) => look.has_mouse && self.mouse.just_pressed(button),
        })
    }

    fn whose_key(&self, is_down: impl Fn(Key) -> bool) -> impl Iterator<Item = Intent> {
        let moved = &self.settings.keys;
        self.bindings.usual().filter(move |&(key, _)| is_down(moved.place_of(key))).map(|it| it.1)
    }
}
