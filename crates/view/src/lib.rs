//! What a player sees and hears. It reads the game and never changes it: everything drawn is
//! an entity of its own, so a replay with no window ends exactly as the play did.

mod assets;
mod audio;
mod debug_view;
mod effects;
mod gauges;
mod lettering;
mod loading;
mod overlay;
mod stage;
mod surfaces;
mod texture;
mod things;
mod viewer;

use bevy::{prelude::*, transform::TransformSystems, window::PresentMode};
use parapet_core::{
    settings::{Graphics, Settings},
    time::Clock,
};

pub use assets::serve_assets_from_memory;
pub use audio::sound_device;
pub use effects::{Flash, Scar};
pub use loading::Shaders;
pub use overlay::{Captions, HeadsetStatus};
pub use stage::{Baking, WindowCamera};
pub use viewer::viewer;

/// The data alone, so that it can be checked with no window.
pub fn data(app: &mut App) {
    app.add_plugins((audio::data, stage::data, effects::data, overlay::data));
}

/// Needs Bevy's default plugins. The view follows changes to this as a resource.
#[derive(Resource, Clone, Copy)]
pub struct ViewPlugin {
    /// Replaces the one in the settings.
    pub graphics: Option<Graphics>,
    /// Whether a frame waits for the level's light, so that every run draws the same pictures.
    pub is_patient: bool,
    pub has_sound: bool,
    pub in_headset: bool,
    /// Whether the mouse and keyboard are playing, and so need a crosshair and prompts.
    pub on_keyboard: bool,
    /// Whether guards' cones and paths, and noises, are shown from the start.
    pub debug_view: bool,
}

impl ViewPlugin {
    /// A window that a headset's wearer has no use for is hidden, and kept for when they do.
    pub fn fit_window(&self, settings: &Settings, window: &mut Window) {
        let is_minimal = self.graphics.unwrap_or(settings.graphics) == Graphics::Minimal;
        window.visible = !self.in_headset || (settings.spectator && !is_minimal);
        // Waiting for the monitor would hold the headset back.
        window.present_mode =
            if self.in_headset { PresentMode::AutoNoVsync } else { PresentMode::AutoVsync };
    }
}

/// Follows the game, after its frame and before anything is drawn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Draw;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(*self)
            .init_resource::<Elapsed>()
            .add_systems(PostUpdate, count_time.before(Draw))
            .configure_sets(
                PostUpdate,
                Draw.before(bevy::app::AnimationSystems).before(TransformSystems::Propagate),
            )
            .add_plugins((
                assets::plugin,
                lettering::plugin,
                loading::plugin,
                stage::plugin,
                things::plugin,
                overlay::plugin,
                effects::plugin,
                debug_view::plugin,
            ));
        if self.has_sound {
            app.add_plugins(audio::plugin);
        }
    }
}

/// Seconds of game time since the last picture. The clock's own `dt` is of one step, and a slow
/// frame has several.
#[derive(Resource, Default, Deref)]
struct Elapsed(f32);

fn count_time(clock: Res<Clock>, mut elapsed: ResMut<Elapsed>, mut then: Local<f64>) {
    elapsed.0 = (clock.time - std::mem::replace(&mut *then, clock.time)) as f32;
}
