//! Bevy compiles a shader when it first sees a material on a kind of mesh, and leaves that mesh
//! out until it is done. So each pair that play may need is shown to it while a level loads.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::{NoFrustumCulling, RenderLayers},
    light::NotShadowCaster,
    mesh::{PrimitiveTopology, VertexAttributeValues, skinning::SkinnedMesh},
    prelude::*,
};

use crate::{
    layers::WARMUP_LAYER,
    vertex::{CHART, PLACE},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_standard_warmups).add_observer(give_mesh);
}

/// A triangle with no area, whose vertices hold what those of such a mesh do.
#[derive(Component, Clone, Copy)]
#[require(NoFrustumCulling, RenderLayers = WARMUP_LAYER)]
pub enum ShaderWarmup {
    Model {
        is_coloured: bool,
        is_skinned: bool,
    },
    /// A model's mesh whose primitives have been merged.
    Merged {
        is_skinned: bool,
    },
    /// One of Bevy's primitives.
    Shape,
    ColouredShape,
    Scenery,
}

impl ShaderWarmup {
    pub const PART: Self = Self::Model { is_coloured: false, is_skinned: false };
    pub const COLOURED_PART: Self = Self::Model { is_coloured: true, is_skinned: false };

    /// For a material that casts no shadow.
    pub fn of<M: Material>(self, material: Handle<M>) -> impl Bundle {
        (self, MeshMaterial3d(material), NotShadowCaster)
    }

    fn is_skinned(self) -> bool {
        matches!(self, Self::Model { is_skinned: true, .. } | Self::Merged { is_skinned: true })
    }

    fn mesh(self) -> Mesh {
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO; 3])
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; 3]);
        if matches!(
            self,
            Self::Model { is_coloured: true, .. } | Self::Merged { .. } | Self::ColouredShape
        ) {
            mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, vec![Vec4::ONE; 3]);
        }
        if self.is_skinned() {
            let joints = VertexAttributeValues::Uint16x4(vec![[0; 4]; 3]);
            mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints);
            mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; 3]);
        }
        match self {
            Self::Model { .. } => {}
            Self::Merged { .. } | Self::Shape | Self::ColouredShape => {
                mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, vec![Vec2::ZERO; 3]);
            }
            Self::Scenery => {
                mesh.insert_attribute(PLACE, vec![Vec4::ZERO; 3]);
                mesh.insert_attribute(CHART, vec![[0_u32; 4]; 3]);
            }
        }
        mesh
    }
}

fn give_mesh(
    added: On<Add, ShaderWarmup>,
    mut commands: Commands,
    server: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    warmups: Query<&ShaderWarmup>,
) -> Result {
    let (warmup, mut entity) = (*warmups.get(added.entity)?, commands.entity(added.entity));
    entity.insert(Mesh3d(meshes.add(warmup.mesh())));
    if warmup.is_skinned() {
        let inverse_bindposes = server.add(vec![Mat4::IDENTITY].into());
        entity.insert(SkinnedMesh { inverse_bindposes, joints: vec![added.entity] });
    }
    Ok(())
}

/// Colours and lighting do not change the shader, so these stand for most materials.
fn spawn_standard_warmups(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    let opaque = MeshMaterial3d(materials.add(Color::WHITE));
    for (is_coloured, is_skinned) in [(false, false), (false, true), (true, false), (true, true)] {
        commands.spawn((ShaderWarmup::Model { is_coloured, is_skinned }, opaque.clone()));
    }
    commands.spawn_batch(
        [false, true].map(|is_skinned| (ShaderWarmup::Merged { is_skinned }, opaque.clone())),
    );
    commands.spawn((ShaderWarmup::Shape, opaque));
    let blended = materials.add(StandardMaterial { alpha_mode: AlphaMode::Blend, ..default() });
    commands.spawn(ShaderWarmup::Shape.of(blended));
}
