//! Bakes a level's light on other threads while play goes on, and fades it in.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, render::render_resource::TextureFormat};
use parapet_city::Lamp;
use parapet_core::{
    level::{LevelRules, Loading},
    math::Pose,
};
use parapet_scenery::{Finishes, Scene};

use super::{Build, Today, paint::Paint, quality::Quality, scenery::Scenery, sky::Air};
use crate::{
    ViewPlugin,
    texture::{cube_map, texture},
};

const FADE_SECONDS: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Baking>().add_systems(
        PostUpdate,
        (start_baking, reflect_on_models, finish_baking, fade_in)
            .chain()
            .run_if(resource_exists::<Scenery>)
            .in_set(Build::Light),
    );
}

#[derive(Resource, Default)]
pub struct Baking {
    has_begun: bool,
    /// It gives the lightmap and the reflections.
    job: Option<JoinHandle<Option<[Image; 2]>>>,
}

impl Baking {
    pub fn is_done(&self) -> bool {
        self.has_begun && self.job.is_none()
    }
}

fn start_baking(
    (scenery, quality, rules): (Res<Scenery>, Res<Quality>, Res<LevelRules>),
    (today, finishes): (Today, Res<Finishes>),
    (view, loading): (Res<ViewPlugin>, Res<Loading>),
    lamps: Query<(&Lamp, &Pose)>,
    mut baking: ResMut<Baking>,
) {
    if scenery.is_changed() {
        *baking = default();
    }
    // Shaders come first, since play waits for them.
    if baking.has_begun || !quality.baked_light || (loading.is_on() && !view.is_patient) {
        return;
    }
    let layout = scenery.layout.clone();
    let scene = Scene {
        lamps: lamps.iter().map(|(&lamp, pose)| (lamp, pose.pos)).collect(),
        finishes: finishes.clone(),
        daylight: today.clone(),
        start: rules.start.pos,
    };
    let job = thread::spawn(move || {
        let began = std::time::Instant::now();
        // The game lets go of the layout when it leaves the level.
        let baked = layout.bake(&scene, || Arc::strong_count(&layout) > 1)?;
        debug!(
            "Lit {} blocks in {} texels, in {:.1?}.",
            layout.blocks().len(),
            layout.size,
            began.elapsed()
        );
        let lightmap =
            texture(layout.size.extend(1), TextureFormat::Rgba16Float, 1, baked.lightmap_bytes());
        Some([lightmap, cube_map(&baked.reflections)])
    });
    *baking = Baking { has_begun: true, job: Some(job) };
}

/// A frame after the bake, once the GPU has the picture. Until then Bevy would take the cameras to
/// have no surroundings, and leave the city out while it compiled a shader for that.
fn reflect_on_models(scenery: Res<Scenery>, paints: Res<Assets<Paint>>, mut air: ResMut<Air>) {
    if let Some(paint) = paints.get(&scenery.paint).filter(|paint| paint.lightmap.is_some())
        && air.surroundings.specular_map != paint.reflections
    {
        air.surroundings.specular_map = paint.reflections.clone();
    }
}

fn finish_baking(
    (view, scenery): (Res<ViewPlugin>, Res<Scenery>),
    mut baking: ResMut<Baking>,
    (mut images, mut paints): (ResMut<Assets<Image>>, ResMut<Assets<Paint>>),
) {
    if let Some(job) = baking.job.take_if(|job| view.is_patient || job.is_finished())
        && let (Ok(Some(baked)), Some(mut paint)) = (job.join(), paints.get_mut(&scenery.paint))
    {
        let [lightmap, reflections] = baked.map(|image| images.add(image));
        (paint.lightmap, paint.reflections) = (Some(lightmap), reflections);
        paint.baked = view.is_patient.into();
    }
}

fn fade_in(time: Res<Time<Real>>, scenery: Res<Scenery>, mut paints: ResMut<Assets<Paint>>) {
    let is_fading = |paint: &Paint| paint.lightmap.is_some() && paint.baked < 1.0;
    if paints.get(&scenery.paint).is_some_and(is_fading)
        && let Some(mut paint) = paints.get_mut(&scenery.paint)
    {
        paint.baked = (paint.baked + time.delta_secs() / FADE_SECONDS).min(1.0);
    }
}
