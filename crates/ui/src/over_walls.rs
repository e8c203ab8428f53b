//! The material of plates and pins, which walls do not hide.
//!
//! They write a false depth, so as to hide each other. That makes them blended, though they are
//! opaque, since a headset is given the depth from before anything blended is drawn.

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
};
use parapet_graphics::{OVER_WALLS, ShaderWarmup};

/// Shares of the depth bias of text: of a plate or an outline, of a pin's lamp, and of the fade,
/// which is sorted by it.
pub const BEHIND: f32 = 0.4;
pub const IN_FRONT: f32 = 0.8;
pub const FADE: f32 = 0.9;

pub type OverWalls = ExtendedMaterial<StandardMaterial, WritesDepth>;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<OverWalls>::default()).add_systems(Startup, spawn_warmups);
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct WritesDepth {}

impl MaterialExtension for WritesDepth {
    fn specialize(
        _: &MaterialExtensionPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.depth_stencil.iter_mut().for_each(|it| it.depth_write_enabled = Some(true));
        Ok(())
    }
}

pub fn seen_through_walls(base_color: Color, share: f32) -> OverWalls {
    let base = StandardMaterial {
        base_color,
        unlit: true,
        fog_enabled: false,
        alpha_mode: AlphaMode::Blend,
        depth_bias: OVER_WALLS * share,
        ..default()
    };
    ExtendedMaterial { base, extension: WritesDepth {} }
}

/// Of a pin's lamp, of its outline, and of a plate.
fn spawn_warmups(mut commands: Commands, server: Res<AssetServer>) {
    for (mesh, share) in [
        (ShaderWarmup::PART, IN_FRONT),
        (ShaderWarmup::COLOURED_PART, BEHIND),
        (ShaderWarmup::Shape, BEHIND),
    ] {
        commands.spawn(mesh.of(server.add(seen_through_walls(Color::BLACK, share))));
    }
}
