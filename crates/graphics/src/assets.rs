//! Hands the game's files to Bevy's asset server, and names the nodes of spawned models.

use std::path::Path;

use bevy::{
    asset::io::{
        AssetSourceBuilder, AssetSourceId,
        memory::{Dir, MemoryAssetReader},
    },
    ecs::system::SystemParam,
    gltf::GltfMaterialName,
    platform::collections::HashMap,
    prelude::*,
    world_serialization::WorldInstanceReady,
};
use parapet_core::{data::Files, level::Loading};

use crate::schedule::Draw;

pub fn plugin(app: &mut App) {
    let (server, ShaderPaths(paths)) =
        (app.world().resource::<AssetServer>(), app.world().resource());
    let shaders =
        LoadedShaders { _handles: paths.iter().map(|path| server.load(path.clone())).collect() };
    app.insert_resource(shaders)
        .add_systems(Startup, load_models)
        .add_systems(PostUpdate, wait_for_models.run_if(|it: Res<Loading>| it.is_on()).in_set(Draw))
        .add_observer(index_nodes);
}

/// Call this before adding Bevy's `AssetPlugin`.
pub fn serve_assets_from_memory(app: &mut App, files: &Files) {
    let root = Dir::default();
    for (path, bytes) in files.iter() {
        root.insert_asset(Path::new(path), bytes.to_vec());
    }
    let shaders = files
        .iter()
        .map(|(path, _)| path)
        .filter(|path| path.starts_with("shaders/") && path.ends_with(".wgsl"));
    app.insert_resource(ShaderPaths(shaders.map(String::from).collect()));
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
}

#[derive(Resource)]
struct ShaderPaths(Vec<String>);

/// They are loaded before the first frame. One that comes while another is being compiled holds up
/// a frame until that is done.
#[derive(Resource)]
struct LoadedShaders {
    _handles: Vec<Handle<Shader>>,
}

/// Every model, kept loaded so that none arrives late in play.
#[derive(Resource, Deref)]
pub struct LoadedModels(HashMap<String, Handle<Gltf>>);

/// All before any scene is asked for. A file that is loaded after one of its scenes respawns it.
fn load_models(mut commands: Commands, files: Res<Files>, server: Res<AssetServer>) {
    let paths = files.iter().map(|(path, _)| path.to_owned()).filter(|path| path.ends_with(".glb"));
    commands.insert_resource(LoadedModels(
        paths.map(|path| (path.clone(), server.load(path))).collect(),
    ));
}

fn wait_for_models(
    models: Res<LoadedModels>,
    server: Res<AssetServer>,
    mut loading: ResMut<Loading>,
) {
    if models.values().any(|model| server.load_state(model).is_loading()) {
        loading.wait();
    }
}

pub fn model(server: &AssetServer, path: &str, scene: usize) -> WorldAssetRoot {
    WorldAssetRoot(server.load(GltfAssetLabel::Scene(scene).from_asset(path.to_owned())))
}

/// A spawned model's named nodes, each with its transform as authored.
#[derive(Component)]
pub struct ModelNodes(HashMap<String, (Entity, Transform)>);

impl ModelNodes {
    pub fn entity(&self, name: &str) -> Option<Entity> {
        self.0.get(name).map(|(entity, _)| *entity)
    }

    pub fn rest(&self, name: &str) -> Transform {
        self.0.get(name).map(|(_, rest)| *rest).unwrap_or_default()
    }

    /// Puts a node somewhere in its parent's frame. A model may lack the node.
    pub fn place(&self, name: &str, at: Transform, transforms: &mut Query<&mut Transform>) {
        if let Some(mut transform) =
            self.entity(name).and_then(|node| transforms.get_mut(node).ok())
        {
            transform.set_if_neq(at);
        }
    }

    /// Moves a node from where it was authored, in its own frame. A model may lack the node.
    pub fn displace(&self, name: &str, by: Transform, transforms: &mut Query<&mut Transform>) {
        self.place(name, self.rest(name) * by, transforms);
    }
}

/// Finds the meshes of a spawned model by their material's name.
#[derive(SystemParam)]
pub struct ModelMeshes<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    names: Query<'w, 's, &'static GltfMaterialName>,
}

impl ModelMeshes<'_, '_> {
    pub fn of(&self, model: Entity) -> impl Iterator<Item = (Entity, &str)> {
        let meshes = self.children.iter_descendants(model);
        meshes.filter_map(|mesh| Some((mesh, &*self.names.get(mesh).ok()?.0)))
    }
}

pub fn unlit(base_color: Color) -> StandardMaterial {
    StandardMaterial { base_color, unlit: true, ..default() }
}

pub fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}

fn index_nodes(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    children: Query<&Children>,
    named: Query<(&Name, &Transform)>,
) {
    let nodes = children.iter_descendants(ready.entity).filter_map(|entity| {
        let (name, transform) = named.get(entity).ok()?;
        Some((name.to_string(), (entity, *transform)))
    });
    commands.entity(ready.entity).try_insert(ModelNodes(nodes.collect()));
}
