//! Draws the level's blocks and trim, as one mesh for each part of the city. Another thread
//! makes those, since a headset cannot wait for it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    asset::RenderAssetUsages,
    camera::primitives::Aabb,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, block_on},
};
use parapet_city::{Block, Shape, Surface, Trim};
use parapet_core::{avatar::Avatar, courier::LocalPlayer, level::Loading, math::Pose};
use parapet_render::AdaptiveQuality;
use parapet_scenery::{BakeTuning, Finishes, LightmapLayout, Triangles};

use super::{
    daylight::CurrentDaylight, material::SceneryMaterial, noise::NoiseTexture, sky::SkyLighting,
};
use crate::{
    assets::shown_if,
    options::ViewOptions,
    quality::Quality,
    schedule::EnvironmentSystems,
    vertex::{CHART, PLACE},
    warmup::ShaderWarmup,
};

/// Metres across one mesh: of detail, of the level's own blocks, and of the city round them.
/// Smaller ones are culled more closely, and take more draws.
const CHUNKS: [f32; 3] = [56.0, 56.0, 168.0];
/// A block is detail if it is slight and shorter than the first, or smaller all round than the second.
const DETAIL: (f32, f32) = (5.0, 1.0);
/// Vertices that are sent to the GPU as a level loads, after which the rest wait for another frame.
const MOST_IN_FRAME: usize = 100_000;

pub fn plugin(app: &mut App) {
    let has_grown = |new: Query<(), Or<(Added<Block>, Added<Trim>)>>| !new.is_empty();
    app.init_resource::<Meshing>().add_systems(
        PostUpdate,
        (start_meshing.run_if(has_grown), finish_meshing, spawn_chunks, show_near_detail)
            .chain()
            .in_set(EnvironmentSystems::Scenery),
    );
}

#[derive(Resource)]
pub struct LevelScenery {
    pub layout: Arc<LightmapLayout>,
    pub material: Handle<SceneryMaterial>,
}

#[derive(Component)]
struct Detail;

struct MeshChunk {
    mesh: Mesh,
    bounds: Aabb,
    is_detail: bool,
}

#[derive(Resource, Default)]
struct Meshing {
    job: Option<Task<(LightmapLayout, Vec<MeshChunk>)>>,
    /// Made, and not yet spawned.
    chunks: Vec<MeshChunk>,
}

fn start_meshing(
    mut commands: Commands,
    (finishes, tuning): (Res<Finishes>, Res<BakeTuning>),
    (solid, trim): (Query<(&Block, &Pose)>, Query<&Trim>),
    mut meshing: ResMut<Meshing>,
) {
    commands.remove_resource::<LevelScenery>();
    let solid = solid.iter().map(|(&block, &pose)| (block, pose));
    let blocks = solid.chain(trim.iter().flat_map(|it| it.0.clone())).collect();
    let (finishes, tuning) = (finishes.clone(), tuning.clone());
    meshing.chunks.clear();
    meshing.job = Some(AsyncComputeTaskPool::get().spawn(async move {
        let layout = LightmapLayout::new(blocks, &tuning);
        let chunks = chunks_of(&layout, &finishes);
        (layout, chunks)
    }));
}

fn chunks_of(layout: &LightmapLayout, finishes: &Finishes) -> Vec<MeshChunk> {
    let mut chunks: BTreeMap<_, Triangles> = BTreeMap::new();
    for (nth, (block, pose)) in layout.blocks().iter().enumerate() {
        let is_beacon = block.surface == Surface::Accent || finishes[block.surface].glow.0 > 0.0;
        let longest = if layout.is_slight(block) { DETAIL.0 } else { DETAIL.1 };
        let is_detail =
            block.size.max_element() < longest && block.shape != Shape::Clump && !is_beacon;
        let layer = if is_detail { 0 } else { 1 + usize::from(block.is_distant) };
        let place = (pose.pos.xz() / CHUNKS[layer]).round().as_ivec2().to_array();
        chunks.entry((layer, place)).or_default().add(layout, nth);
    }
    let chunk = |((layer, _), triangles): ((usize, _), Triangles)| MeshChunk {
        is_detail: layer == 0,
        bounds: Aabb::enclosing(&triangles.positions).unwrap_or_default(),
        mesh: Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, triangles.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, triangles.normals)
            .with_inserted_attribute(PLACE, triangles.places)
            .with_inserted_attribute(CHART, triangles.charts)
            .with_inserted_indices(Indices::U32(triangles.indices)),
    };
    chunks.into_iter().map(chunk).collect()
}

fn finish_meshing(
    mut commands: Commands,
    (view, daylight, finishes): (Res<ViewOptions>, CurrentDaylight, Res<Finishes>),
    (sky_lighting, noise): (Res<SkyLighting>, Res<NoiseTexture>),
    (mut meshing, mut loading): (ResMut<Meshing>, ResMut<Loading>),
    earlier: Query<Entity, With<MeshMaterial3d<SceneryMaterial>>>,
    mut materials: ResMut<Assets<SceneryMaterial>>,
) {
    if meshing.job.is_some() {
        loading.wait();
    }
    let job = meshing.job.take_if(|job| view.is_deterministic || job.is_finished());
    let Some((layout, chunks)) = job.map(block_on) else {
        return;
    };
    earlier.iter().for_each(|chunk| commands.entity(chunk).despawn());
    let material = materials.add(SceneryMaterial::new(&finishes, &daylight, &sky_lighting, &noise));
    commands.spawn((ShaderWarmup::Scenery, MeshMaterial3d(material.clone())));
    meshing.chunks = chunks;
    commands.insert_resource(LevelScenery { layout: layout.into(), material });
}

/// A block that is added in play remakes them all, and then none can be left out for a frame.
fn spawn_chunks(
    mut commands: Commands,
    (scenery, mut meshes): (If<Res<LevelScenery>>, ResMut<Assets<Mesh>>),
    (mut meshing, mut loading): (ResMut<Meshing>, ResMut<Loading>),
) {
    let mut room = if loading.is_on() { MOST_IN_FRAME } else { usize::MAX };
    while let Some(MeshChunk { mesh, bounds, is_detail }) = meshing.chunks.pop_if(|_| room > 0) {
        room = room.saturating_sub(mesh.count_vertices());
        commands
            .spawn((Mesh3d(meshes.add(mesh)), MeshMaterial3d(scenery.material.clone()), bounds))
            .insert_if(Detail, || is_detail);
        loading.wait();
    }
}

/// By the head and not by each camera, so that both eyes see the same.
fn show_near_detail(
    (quality, adaptive): (Res<Quality>, Res<AdaptiveQuality>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut chunks: Query<(&Aabb, &mut Visibility), With<Detail>>,
) {
    let eyes = Vec3A::from(viewer.head.pos);
    for (bounds, mut visibility) in &mut chunks {
        let distance = eyes.clamp(bounds.min(), bounds.max()).distance(eyes);
        visibility.set_if_neq(shown_if(distance < quality.detail_range.0 * adaptive.detail));
    }
}
