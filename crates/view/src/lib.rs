//! What a player sees and hears. It reads the game and never changes it: everything drawn is
//! an entity of its own, so a replay with no window ends exactly as the play did.

mod assets;
mod audio;
mod debug_view;
mod gauges;

mod lettering;
mod overlay;

mod stage;
mod things;

use bevy::{prelude::*, transform::TransformSystems};

pub use assets::serve_assets_from_memory;
pub use audio::data;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// No shadows, antialiasing or spectator view.
    Minimal,
    Full,
}

/// Needs Bevy's default plugins.
#[derive(Resource, Clone, Copy)]
pub struct ViewPlugin {
    pub graphics: Graphics,
    pub in_headset: bool,
    /// Whether the mouse and keyboard are playing, and so need a crosshair and prompts.
    pub on_keyboard: bool,
    /// Whether guards' cones and paths, and noises, are shown from the start.
    pub debug_view: bool,
}

/// Follows the game, after its frame and before anything is drawn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Draw;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(*self)
            .configure_sets(
                PostUpdate,
                Draw.before(bevy::app::AnimationSystems).before(TransformSystems::Propagate),
            )
            .add_plugins((
                assets::plugin,
                lettering::plugin,
                stage::plugin,
                things::plugin,
                overlay::plugin,
                debug_view::plugin,
                audio::plugin,
            ));
    }
}
