//! The game with its graphics, its interface and the real renderer. Its window is never opened.

use bevy::{app::TerminalCtrlCHandlerPlugin, log::LogPlugin, prelude::*, winit::WinitPlugin};
use parapet::{Game, Start};
use parapet_core::{notice::Notice, settings::Graphics};
use parapet_graphics::{GraphicsPlugin, ViewOptions, serve_assets_from_memory};
use parapet_render::engine_plugins;

/// It draws nothing unless `extend` gives it eyes.
pub fn with_view(start: Start, extend: impl FnOnce(&mut App)) -> Result<Game> {
    let engine = engine_plugins(default())
        .set(LogPlugin { filter: "error,parapet_audio=debug".into(), ..default() })
        .disable::<TaskPoolPlugin>()
        .disable::<TransformPlugin>()
        .disable::<WinitPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let view = ViewOptions {
        graphics: Some(Graphics::Medium),
        is_deterministic: false,
        in_headset: true,
        on_keyboard: false,
        debug_view: false,
    };
    let files = start.files.clone();
    Ok(Game::new(start, |app| {
        serve_assets_from_memory(app, &files);
        extend(
            app.add_plugins(engine)
                .add_message::<Notice>()
                .add_plugins((GraphicsPlugin(view), parapet_ui::plugin)),
        );
        Ok(())
    })?)
}
