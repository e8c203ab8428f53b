//! Bakes a level's light on other threads while play goes on, and fades it in.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, render::render_resource::TextureFormat};
use parapet_core::{
    level::{LevelRules, Loading},
    light::Lamp,
};
use parapet_render::GradualUploads;
use parapet_scenery::{BakeInput, Finishes, Lamplight};

use super::{
    daylight::CurrentDaylight,
    lamp_map::{LampMap, follow_lamps},
    material::SceneryMaterial,
    scenery::LevelScenery,
    sky::SkyLighting,
};
use crate::{
    options::ViewOptions,
    quality::Quality,
    schedule::EnvironmentSystems,
    texture::{cube_map, texture},
};

const FADE_SECONDS: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<LightBake>().init_resource::<LampMap>().add_systems(
        PostUpdate,
        (start_baking, reflect_on_models, finish_baking, follow_lamps, fade_in)
            .chain()
            .run_if(resource_exists::<LevelScenery>)
            .in_set(EnvironmentSystems::Light),
    );
}

#[derive(Resource, Default)]
pub struct LightBake {
    has_begun: bool,
    /// It gives the lightmap, the reflections and the lamps' light.
    job: Option<JoinHandle<Option<(Image, Image, Lamplight)>>>,
}

impl LightBake {
    pub fn is_done(&self) -> bool {
        self.has_begun && self.job.is_none()
    }
}

fn start_baking(
    (scenery, quality, rules): (Res<LevelScenery>, Res<Quality>, Res<LevelRules>),
    (daylight, finishes): (CurrentDaylight, Res<Finishes>),
    (view, loading): (Res<ViewOptions>, Res<Loading>),
    lamps: Query<&Lamp>,
    (mut baking, mut lamp_map): (ResMut<LightBake>, ResMut<LampMap>),
) {
    if scenery.is_changed() {
        (*baking, *lamp_map) = default();
    }
    // Shaders come first, since play waits for them.
    if baking.has_begun || !quality.baked_light || (loading.is_on() && !view.is_deterministic) {
        return;
    }
    let layout = scenery.layout.clone();
    let input = BakeInput {
        lamps: lamps.iter().copied().collect(),
        finishes: finishes.clone(),
        daylight: daylight.clone(),
        start: rules.start.pos,
        shares_cores: !view.is_deterministic,
    };
    let job = thread::spawn(move || {
        let began = std::time::Instant::now();
        // The game lets go of the layout when it leaves the level.
        let baked = layout.bake(&input, || Arc::strong_count(&layout) > 1)?;
        debug!(
            "Lit {} blocks in {} texels, in {:.1?}.",
            layout.blocks().len(),
            layout.size,
            began.elapsed()
        );
        let lightmap =
            texture(layout.size.extend(1), TextureFormat::Rgba16Float, 1, baked.lightmap_bytes());
        Some((lightmap, cube_map(&baked.reflections), baked.lamplight))
    });
    *baking = LightBake { has_begun: true, job: Some(job) };
}

/// A frame after the bake, once the GPU has the picture. Until then Bevy would take the cameras to
/// have no surroundings, and leave the city out while it compiled a shader for that.
fn reflect_on_models(
    scenery: Res<LevelScenery>,
    materials: Res<Assets<SceneryMaterial>>,
    mut sky_lighting: ResMut<SkyLighting>,
) {
    if let Some(material) =
        materials.get(&scenery.material).filter(|material| material.lightmap.is_some())
        && sky_lighting.surroundings.specular_map != material.reflections
    {
        sky_lighting.surroundings.specular_map = material.reflections.clone();
    }
}

fn finish_baking(
    (view, scenery): (Res<ViewOptions>, Res<LevelScenery>),
    (mut baking, mut lamp_map, uploads): (ResMut<LightBake>, ResMut<LampMap>, Res<GradualUploads>),
    (mut images, mut materials): (ResMut<Assets<Image>>, ResMut<Assets<SceneryMaterial>>),
) {
    if let Some(job) = baking.job.take_if(|job| view.is_deterministic || job.is_finished())
        && let (Ok(Some((lightmap, reflections, lamplight))), Some(mut material)) =
            (job.join(), materials.get_mut(&scenery.material))
    {
        material.lightmap = Some(match view.is_deterministic {
            true => images.add(lightmap),
            false => uploads.add(lightmap, &mut images),
        });
        *lamp_map = LampMap::new(lamplight);
        material.reflections = images.add(reflections);
        material.baked = view.is_deterministic.into();
    }
}

fn fade_in(
    (time, uploads): (Res<Time<Real>>, Res<GradualUploads>),
    scenery: Res<LevelScenery>,
    mut materials: ResMut<Assets<SceneryMaterial>>,
) {
    let is_fading =
        |material: &SceneryMaterial| material.lamp_map.is_some() && material.baked < 1.0;
    if uploads.are_done()
        && materials.get(&scenery.material).is_some_and(is_fading)
        && let Some(mut material) = materials.get_mut(&scenery.material)
    {
        material.baked = (material.baked + time.delta_secs() / FADE_SECONDS).min(1.0);
    }
}
