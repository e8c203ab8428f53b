//! Draws the world: cameras, the level and its light, models, effects, text and the loading screen.
//! It reads the game and never changes it: everything drawn is an entity of its own, so a replay
//! with no window ends exactly as the play did. `docs/look.md` describes the look.

mod assets;
mod camera;
mod culling;
mod delta;
mod effects;
mod environment;
mod layers;
mod loading;
mod lod;
mod merge;
mod models;
mod options;
mod quality;
mod render_scale;
mod schedule;
mod text3d;
mod texture;
mod vertex;
mod visual;
mod warmup;

use bevy::{app::AnimationSystems, prelude::*, transform::TransformSystems};
use parapet_render::AdaptQuality;

pub use assets::{ModelMeshes, ModelNodes, model, serve_assets_from_memory, shown_if, unlit};
pub use camera::WindowCamera;
pub use culling::AimViewCone;
pub use delta::GameDelta;
pub use effects::{Decal, Flash};
pub use environment::LightBake;
pub use loading::{LoadingScreen, PipelineStats};
pub use models::{AlertMaterials, CourierPart, accent_of, colour_of};
pub use options::ViewOptions;
pub use schedule::{Draw, FollowHead};
pub use text3d::{OVER_WALLS, SeenThroughWalls, Text3d, wrapped};
pub use visual::{ManualTransform, VisualOf};
pub use warmup::ShaderWarmup;

/// The data alone, so that it can be checked with no window.
pub fn data(app: &mut App) {
    app.add_plugins((parapet_render::data, environment::data, quality::data, effects::data));
}

/// Needs [`parapet_render::engine_plugins`], and [`serve_assets_from_memory`] before them.
pub struct GraphicsPlugin(pub ViewOptions);

impl Plugin for GraphicsPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.0)
            .init_resource::<GameDelta>()
            .add_systems(PostUpdate, delta::update_delta.before(Draw))
            .configure_sets(
                PostUpdate,
                Draw.before(AnimationSystems).before(TransformSystems::Propagate),
            )
            .configure_sets(
                PostUpdate,
                AdaptQuality.before(Draw).run_if(|view: Res<ViewOptions>| !view.is_deterministic),
            )
            .add_plugins((
                parapet_render::plugin,
                (assets::plugin, merge::plugin, text3d::plugin, loading::plugin, warmup::plugin),
                (quality::plugin, environment::plugin, camera::plugin, render_scale::plugin),
                (culling::plugin, lod::plugin, models::plugin, visual::plugin, effects::plugin),
            ));
    }
}
