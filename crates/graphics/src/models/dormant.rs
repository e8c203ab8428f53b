//! Draws the things that nobody has disturbed. Those that lie near each other are one mesh, which
//! is built again when one of them wakes.

use std::collections::BTreeMap;

use bevy::{
    asset::RenderAssetUsages, ecs::entity::EntityHashSet, image::ImageSampler,
    platform::collections::HashMap, prelude::*, render::render_resource::TextureFormat,
};
use parapet_core::{
    avatar::Avatar, courier::LocalPlayer, data::Files, item::ThingName, level::Dormant, math::Pose,
};
use parapet_guns::Things;

use crate::{assets::shown_if, merge::read, schedule::Draw, texture::texture};

/// Metres across the cells by which things are gathered.
const CELL: f32 = 16.0;
/// Each batch is a draw in every view, so they begin large.
const MOST_IN_BATCH: usize = 256;
/// A batch that changes is split into these, since a larger takes too long to build in frame after frame.
const MOST_IN_CHANGED: usize = 64;
/// Metres from a cell's middle, beyond which a bottle in it is a pixel or two wide.
const RANGE: f32 = 56.0;
/// Of roughness and of metal, in the texture that holds every pair.
const SHADES: u32 = 16;
/// Nodes in one model. It also ends the walk through a file whose nodes form a loop.
const MOST_NODES: usize = 256;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, add_material)
        .add_systems(PostUpdate, (rebuild, gather, cull).chain().in_set(Draw));
}

#[derive(Resource)]
struct Looks {
    material: Handle<StandardMaterial>,
    /// None for a model that cannot be merged.
    meshes: HashMap<ThingName, Option<Mesh>>,
}

#[derive(Component)]
struct Batch(Vec<Entity>);

fn add_material(mut commands: Commands, server: Res<AssetServer>) {
    let shade = |nth: u32| ((nth as f32 + 0.5) / SHADES as f32 * 255.0) as u8;
    let texels =
        (0..SHADES.pow(2)).flat_map(|nth| [0, shade(nth % SHADES), shade(nth / SHADES), 255]);
    let finishes =
        texture(uvec3(SHADES, SHADES, 1), TextureFormat::Rgba8Unorm, 1, texels.collect());
    let material = server.add(StandardMaterial {
        metallic_roughness_texture: Some(
            server.add(Image { sampler: ImageSampler::linear(), ..finishes }),
        ),
        metallic: 1.0,
        perceptual_roughness: 1.0,
        ..default()
    });
    commands.insert_resource(Looks { material, meshes: default() });
}

/// A whole model as one mesh, with each material's finish as its place in the texture.
fn read_model(bytes: &[u8]) -> Option<Mesh> {
    let file = gltf::Gltf::from_slice(bytes).ok()?;
    let (buffers, mut parts) = ([file.blob.clone()?], Vec::new());
    let mut waiting: Vec<_> =
        file.scenes().next()?.nodes().map(|it| (it, Mat4::IDENTITY)).collect();
    for _ in 0..MOST_NODES {
        let Some((node, parent)) = waiting.pop() else {
            break;
        };
        let matrix = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let (mesh, finish) = (
                read(&primitive, &buffers, 0, false)?,
                primitive.material().pbr_metallic_roughness(),
            );
            let uvs =
                vec![[finish.roughness_factor(), finish.metallic_factor()]; mesh.count_vertices()];
            parts.push(
                mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
                    .transformed_by(Transform::from_matrix(matrix)),
            );
        }
        waiting.extend(node.children().map(|child| (child, matrix)));
    }
    merged(parts)
}

fn merged(meshes: impl IntoIterator<Item = Mesh>) -> Option<Mesh> {
    let mut meshes = meshes.into_iter();
    let first = meshes.next()?;
    meshes.try_fold(first, |mut whole, it| whole.merge(&it).ok().and(Some(whole)))
}

impl Looks {
    fn batch_of(
        &self,
        members: &[Entity],
        middle: Vec3,
        dormant: &Query<(&Dormant, &Pose)>,
        meshes: &mut Assets<Mesh>,
    ) -> Option<impl Bundle + use<>> {
        let placed = dormant.iter_many(members).filter_map(|(Dormant(name), &pose)| {
            Some(self.meshes.get(name)?.clone()?.transformed_by((Pose::at(-middle) * pose).into()))
        });
        let mut mesh = merged(placed)?;
        mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
        let look = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(self.material.clone()));
        Some((Batch(members.into()), look, Transform::from_translation(middle)))
    }
}

/// Things that have come join the batch of their cell that has room, so that a script which adds
/// them one by one costs no more to draw than a level that has them.
fn gather(
    mut commands: Commands,
    (files, things, mut looks): (Res<Files>, Res<Things>, ResMut<Looks>),
    mut meshes: ResMut<Assets<Mesh>>,
    (added, dormant): (Query<(Entity, &Dormant, &Pose), Added<Dormant>>, Query<(&Dormant, &Pose)>),
    batches: Query<(Entity, &Batch, &Transform)>,
) {
    let mut cells = BTreeMap::<[i32; 3], Vec<Entity>>::new();
    for (entity, Dormant(name), pose) in &added {
        let read = || read_model(files.bytes(&things.get(name)?.model).ok()?);
        looks.meshes.entry(name.clone()).or_insert_with(read);
        cells.entry((pose.pos / CELL).round().as_ivec3().into()).or_default().push(entity);
    }
    for (cell, mut members) in cells {
        let middle = IVec3::from(cell).as_vec3() * CELL;
        for (entity, Batch(earlier), _) in
            batches.iter().filter(|it| it.2.translation == middle && it.1.0.len() < MOST_IN_CHANGED)
        {
            members.extend(earlier);
            commands.entity(entity).despawn();
        }
        for members in members.chunks(MOST_IN_BATCH) {
            if let Some(batch) = looks.batch_of(members, middle, &dormant, &mut meshes) {
                commands.spawn(batch);
            }
        }
    }
}

/// A frame after a thing wakes, which is when its own model appears.
fn rebuild(
    mut commands: Commands,
    (looks, mut meshes): (Res<Looks>, ResMut<Assets<Mesh>>),
    mut woken: RemovedComponents<Dormant>,
    dormant: Query<(&Dormant, &Pose)>,
    batches: Query<(Entity, &Batch, &Transform)>,
    mut due: Local<EntityHashSet>,
) {
    let due = std::mem::replace(&mut *due, woken.read().collect());
    if due.is_empty() {
        return;
    }
    for (entity, Batch(members), place) in
        batches.iter().filter(|it| it.1.0.iter().any(|it| due.contains(it)))
    {
        let left: Vec<_> = members.iter().copied().filter(|&it| dormant.contains(it)).collect();
        let build = |members| looks.batch_of(members, place.translation, &dormant, &mut meshes);
        let mut parts = left.chunks(MOST_IN_CHANGED).filter_map(build);
        match parts.next() {
            Some(first) => _ = commands.entity(entity).insert(first),
            None => commands.entity(entity).despawn(),
        }
        parts.for_each(|part| _ = commands.spawn(part));
    }
}

fn cull(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut batches: Query<(&Transform, &mut Visibility), With<Batch>>,
) {
    for (place, mut visibility) in &mut batches {
        visibility.set_if_neq(shown_if(place.translation.distance(viewer.head.pos) < RANGE));
    }
}
