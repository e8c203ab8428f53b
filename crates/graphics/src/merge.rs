//! Merges the primitives of each of a model's meshes as it is loaded, so that a part is one entity
//! and one draw. Colours go into the vertices, and the rest of each material into a texel.

use std::{collections::HashSet, sync::Arc};

use bevy::{
    asset::{LoadContext, RenderAssetUsages},
    camera::primitives::Aabb,
    gltf::{
        GltfLoaderSettings, GltfMaterialName,
        extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers},
    },
    image::ImageSampler,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::TextureFormat,
};
use gltf::{Primitive, material::AlphaMode, mesh::Mode};
use parapet_guards::GuardKinds;
use parapet_mechanisms::MechanismKinds;

use crate::{models::security, texture::texture};

/// The palette is one texel high.
const ROW: f32 = 0.5;
/// The starts of the paths of models that take a player's colour.
const WORN: [&str; 6] = [
    "models/courier",
    "models/hand_",
    "models/helmet",
    "models/holster",
    "models/pouch",
    "models/wings",
];
/// Of those that are given new materials throughout.
const MARKS: &str = "models/mark_";

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreStartup,
        |handlers: Res<GltfExtensionHandlers>,
         guards: Res<GuardKinds>,
         mechanisms: Res<MechanismKinds>| {
            let lit = guards
                .values()
                .map(|it| it.model.clone())
                .chain(mechanisms.values().map(|it| it.model.clone()))
                .chain([security::EMITTER, security::PANEL].map(String::from));
            handlers
                .0
                .write_blocking()
                .push(Box::new(Merger { lit: Arc::new(lit.collect()), ..default() }));
        },
    );
}

/// A mesh's indices, divided by the primitive that they came from.
pub fn parts_of(mesh: &Mesh) -> Vec<Vec<u32>> {
    let indices: Vec<_> =
        mesh.indices().iter().flat_map(|it| it.iter()).map(|it| it as u32).collect();
    match mesh.attribute(Mesh::ATTRIBUTE_UV_0) {
        Some(VertexAttributeValues::Float32x2(uvs)) if uvs.iter().all(|uv| uv[1] == ROW) => indices
            .chunk_by(|&a, &b| uvs.get(a as usize) == uvs.get(b as usize))
            .map(Vec::from)
            .collect(),
        _ => vec![indices],
    }
}

/// Each file is loaded with a copy of its own.
#[derive(Clone, Default)]
struct Merger {
    /// The models whose lamps show a state.
    lit: Arc<HashSet<String>>,
    /// None for a file that is left as it is.
    palette: Option<Handle<StandardMaterial>>,
    /// The material that the game replaces by name.
    kept_apart: Option<&'static str>,
    /// By the index of their mesh, and their own: the bounds of a primitive that now holds others
    /// too, or None for one of those others.
    merged: HashMap<(usize, usize), Option<Aabb>>,
    absorbed: Vec<Entity>,
}

impl Merger {
    fn can_merge(&self, primitive: &Primitive) -> bool {
        let material = primitive.material();
        let is_plain = material.alpha_mode() == AlphaMode::Opaque && !material.double_sided();
        let is_rigid = primitive.mode() == Mode::Triangles && primitive.morph_targets().len() == 0;
        is_plain && is_rigid && material.name().is_none_or(|name| Some(name) != self.kept_apart)
    }
}

impl GltfExtensionHandler for Merger {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_root(&mut self, context: &mut LoadContext, file: &gltf::Gltf, _: &GltfLoaderSettings) {
        let path = context.path().to_string();
        let is_worn = WORN.iter().any(|it| path.starts_with(it));
        self.kept_apart =
            if self.lit.contains(&path) { Some("lamp") } else { is_worn.then_some("accent") };
        // A mirrored node is given a material of its own, which culls the other faces.
        let is_mirrored =
            |node: gltf::Node| Vec3::from(node.transform().decomposed().2).min_element() < 0.0;
        let is_plain = file.textures().len() + file.extensions_used().count() == 0
            && !file.nodes().any(is_mirrored);
        self.palette = (is_plain && !path.starts_with(MARKS)).then(|| add_palette(context, file));
    }

    async fn on_gltf_primitive(
        &mut self,
        _: &mut LoadContext<'_>,
        file: &gltf::Gltf,
        mesh: &gltf::Mesh<'_>,
        primitive: &Primitive<'_>,
        buffers: &[Vec<u8>],
        _: &HashMap<Box<str>, MeshVertexAttribute>,
        is_skinned: bool,
        is_also_rigid: bool,
        replacement: &mut Option<Mesh>,
    ) {
        let read = |it: &Primitive| read(it, buffers, file.materials().len(), is_skinned);
        let group: Vec<_> = mesh.primitives().filter(|it| self.can_merge(it)).collect();
        let key = |it: &Primitive| (mesh.index(), it.index());
        if self.merged.contains_key(&key(primitive)) {
            *replacement = read(primitive);
            replacement
                .iter_mut()
                .for_each(|unused| unused.asset_usage = RenderAssetUsages::MAIN_WORLD);
        } else if let [first, rest @ ..] = &group[..]
            && self.palette.is_some()
            && first.index() == primitive.index()
            && !rest.is_empty()
            && !(is_skinned && is_also_rigid)
        {
            *replacement = read(first).and_then(|first| {
                rest.iter()
                    .try_fold(first, |mut whole, it| whole.merge(&read(it)?).ok().and(Some(whole)))
            });
            if replacement.is_some() {
                let corners =
                    group.iter().map(Primitive::bounding_box).flat_map(|it| [it.min, it.max]);
                self.merged.insert(key(first), Aabb::enclosing(corners.map(Vec3::from)));
                self.merged.extend(rest.iter().map(|it| (key(it), None)));
            }
        }
    }

    fn on_spawn_mesh_and_material(
        &mut self,
        _: &mut LoadContext,
        primitive: &Primitive,
        mesh: &gltf::Mesh,
        _: &gltf::Material,
        entity: &mut EntityWorldMut,
        _: &str,
    ) {
        match self.merged.get(&(mesh.index(), primitive.index())).zip(self.palette.clone()) {
            Some((&Some(bounds), palette)) => {
                entity.insert((bounds, MeshMaterial3d(palette))).remove::<GltfMaterialName>();
            }
            Some((None, _)) => self.absorbed.push(entity.id()),
            None => {}
        }
    }

    fn on_scene_completed(
        &mut self,
        _: &mut LoadContext,
        _: &gltf::Scene,
        _: Entity,
        scene: &mut World,
    ) {
        self.absorbed.drain(..).for_each(|entity| _ = scene.despawn(entity));
    }
}

/// A texel for each material, in order, and a spare one so that it is never empty.
fn add_palette(context: &mut LoadContext, file: &gltf::Gltf) -> Handle<StandardMaterial> {
    let mut row = |label: &str, format, texel: fn(gltf::Material) -> [u8; 4]| {
        let texels = file.materials().map(texel).chain([[0; 4]]).flatten().collect();
        let image = texture(uvec3(file.materials().len() as u32 + 1, 1, 1), format, 1, texels);
        Some(context.add_labeled_asset(
            label.to_owned(),
            Image { sampler: ImageSampler::nearest(), ..image },
        ))
    };
    let material = StandardMaterial {
        metallic_roughness_texture: row("Finishes", TextureFormat::Rgba8Unorm, |it| {
            let finish = it.pbr_metallic_roughness();
            LinearRgba::rgb(0.0, finish.roughness_factor(), finish.metallic_factor()).to_u8_array()
        }),
        emissive_texture: row("Glows", TextureFormat::Rgba8UnormSrgb, |it| {
            Srgba::from(LinearRgba::from_f32_array_no_alpha(it.emissive_factor())).to_u8_array()
        }),
        metallic: 1.0,
        perceptual_roughness: 1.0,
        emissive: LinearRgba::WHITE,
        ..default()
    };
    context.add_labeled_asset("Palette".to_owned(), material)
}

/// None if it lacks anything, and then Bevy loads it as usual.
pub fn read(
    primitive: &Primitive,
    buffers: &[Vec<u8>],
    materials: usize,
    is_skinned: bool,
) -> Option<Mesh> {
    let (reader, material) =
        (primitive.reader(|it| buffers.get(it.index()).map(Vec::as_slice)), primitive.material());
    let positions: Vec<_> = reader.read_positions()?.collect();
    let tint = Vec4::from(material.pbr_metallic_roughness().base_color_factor());
    let colours = match reader.read_colors(0) {
        Some(colours) => colours.into_rgba_f32().map(|it| Vec4::from(it) * tint).collect(),
        None => vec![tint; positions.len()],
    };
    let texel = vec2((material.index()? as f32 + 0.5) / (materials + 1) as f32, ROW);
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, vec![texel; positions.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, reader.read_normals()?.collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(reader.read_indices()?.into_u32().collect()));
    if is_skinned {
        let joints = VertexAttributeValues::Uint16x4(reader.read_joints(0)?.into_u16().collect());
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints);
        mesh.insert_attribute(
            Mesh::ATTRIBUTE_JOINT_WEIGHT,
            reader.read_weights(0)?.into_f32().collect::<Vec<_>>(),
        );
    }
    Some(mesh)
}
