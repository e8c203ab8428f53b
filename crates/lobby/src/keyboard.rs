//! The keys that the menu reads for itself: Escape, and a new key for an action.

use bevy::prelude::*;
use parapet_core::{
    courier::LocalPlayer,
    frame::Frame,
    input::{Controls, Device, GameCommand},
    settings::Key,
};
use parapet_flat::{Bindings, Intent};
use parapet_menu::Panel;
use serde_json::json;

use crate::{
    choices::Menu,
    page::{AT_ONCE, MenuPage},
    pages::movable,
    state::Lobby,
};

/// The Escape that has just opened the menu does not count, nor one that ends the wait for a key.
pub fn close_on_escape(
    keys: If<Res<ButtonInput<KeyCode>>>,
    controls: Single<&Controls, With<LocalPlayer>>,
    (panel, lobby): (Res<Panel>, Res<Lobby>),
    mut frame: ResMut<Frame>,
    mut was_open: Local<bool>,
) {
    if std::mem::replace(&mut *was_open, panel.is_open())
        && controls.device == Device::Flat
        && keys.just_pressed(KeyCode::Escape)
        && !matches!(lobby.current, MenuPage::Key(_))
    {
        frame.commands.push(GameCommand::CloseMenu);
    }
}

pub fn take_key(
    (keys, mouse): (If<Res<ButtonInput<KeyCode>>>, If<Res<ButtonInput<MouseButton>>>),
    bindings: If<Res<Bindings>>,
    mut menu: Menu,
) {
    let MenuPage::Key(nth) = menu.lobby.current else {
        return;
    };
    let list = MenuPage::Keys(nth - nth % AT_ONCE);
    if keys.just_pressed(KeyCode::Escape) {
        return menu.lobby.turn_to(list, "");
    }
    let rebinds = &menu.game.settings.keys;
    let reserved = bindings.usual_key(Intent::Fire).map(|it| rebinds.place_of(it));
    let pressed = keys.get_just_pressed().map(|&key| Key::Key(key));
    let mut pressed = pressed.chain(mouse.get_just_pressed().map(|&button| Key::Mouse(button)));
    let usual = movable().nth(nth).and_then(|(intent, _)| bindings.usual_key(intent));
    if let Some((usual, key)) = usual.zip(pressed.find(|key| reserved != Some(*key))) {
        let rebinds = rebinds.rebound(usual, key, bindings.usual().map(|(key, _)| key));
        menu.change_settings(vec![("keys", json!(rebinds))]);
        menu.lobby.turn_to(list, "");
    }
}
