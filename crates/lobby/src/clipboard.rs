//! The desktop's clipboard, or under `drive`, one of the script's own.

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};
use parapet_menu::ScriptClipboard;

#[derive(SystemParam)]
pub struct Clipboards<'w> {
    desktops: Option<ResMut<'w, Clipboard>>,
    scripts: Option<ResMut<'w, ScriptClipboard>>,
}

impl Clipboards<'_> {
    pub fn read(&mut self) -> Option<String> {
        match &self.scripts {
            Some(clipboard) => Some(clipboard.0.clone()),
            None => self.desktops.as_mut()?.fetch_text().poll_result()?.ok(),
        }
    }

    /// Returns whether there was one to write to.
    pub fn write(&mut self, text: String) -> bool {
        if let Some(clipboard) = &mut self.scripts {
            clipboard.0 = text;
            return true;
        }
        self.desktops.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }
}
