//! What is drawn, as far as that can be told with no GPU.

mod budget;
mod culling;
mod data;
mod effects;
mod frames;
mod light;
mod loading;
mod presets;
mod senses;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    winit::WinitPlugin,
};
use parapet::{Game, Start};
use parapet_core::{level::Loading, notice::Notice};
use parapet_graphics::{GraphicsPlugin, ViewOptions, WindowCamera, serve_assets_from_memory};
use parapet_render::engine_plugins;

use crate::harness::Player;

/// The shape of one eye's picture.
const EYE: UVec2 = UVec2::new(1032, 1104);

/// A player with the whole view, short of the renderer, once the level has loaded.
fn viewer(start: Start) -> Player {
    let files = start.files.clone();
    let no_gpu = WgpuSettings { backends: None, ..default() };
    let window = Window { resolution: EYE.into(), ..default() };
    let engine = engine_plugins(RenderPlugin { render_creation: no_gpu.into(), ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<TaskPoolPlugin>()
        .disable::<TransformPlugin>()
        .disable::<LogPlugin>()
        .disable::<WinitPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let view = ViewOptions {
        graphics: None,
        is_deterministic: false,
        in_headset: false,
        on_keyboard: false,
        debug_view: false,
    };
    let game = Game::new(start, |app| {
        serve_assets_from_memory(app, &files);
        app.add_plugins((engine, SyncWorldPlugin))
            .add_message::<Notice>()
            .add_plugins((GraphicsPlugin(view), parapet_ui::plugin));
        Ok(())
    });
    let mut player = Player::from_game(game.unwrap(), Player::HZ);
    finish_loading(&mut player);
    player.run(0.1);
    player
}

fn is_loading(player: &mut Player) -> bool {
    player.game.world_mut().resource::<Loading>().is_on()
}

fn finish_loading(player: &mut Player) {
    while is_loading(player) {
        std::thread::sleep(std::time::Duration::from_millis(20));
        player.game.run(default());
    }
}
