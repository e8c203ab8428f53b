//! The fade to black: a ball round the head, drawn over everything, in both eyes alike.

use bevy::{
    light::NotShadowCaster,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use parapet_core::{Avatar, Stance};

use crate::Draw;

const RADIUS: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Veil>::default())
        .add_systems(Startup, spawn_veil)
        .add_systems(PostUpdate, draw_veil.in_set(Draw));
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
struct Veil {
    #[uniform(0)]
    colour: LinearRgba,
}

impl Material for Veil {
    fn fragment_shader() -> ShaderRef {
        "shaders/veil.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// Sorts it in front of everything else that is blended.
    fn depth_bias(&self) -> f32 {
        1000.0
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.primitive.cull_mode = None;
        if let Some(depth) = &mut pipeline.depth_stencil {
            depth.depth_compare = Some(CompareFunction::Always);
        }
        Ok(())
    }
}

fn spawn_veil(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut veils: ResMut<Assets<Veil>>,
) {
    let ball = meshes.add(Sphere::new(RADIUS).mesh().uv(16, 12));
    commands.spawn((Mesh3d(ball), MeshMaterial3d(veils.add(Veil::default())), NotShadowCaster));
}

fn draw_veil(
    player: Single<(&Avatar, &Stance)>,
    veil: Single<(&MeshMaterial3d<Veil>, &mut Transform, &mut Visibility)>,
    mut veils: ResMut<Assets<Veil>>,
) {
    let ((avatar, stance), (material, mut transform, mut visibility)) =
        (*player, veil.into_inner());
    *transform = avatar.head.into();
    visibility.set_if_neq(if stance.fade > 0.0 {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    if stance.fade > 0.0
        && let Some(mut veil) = veils.get_mut(material)
    {
        veil.colour = LinearRgba::BLACK.with_alpha(stance.fade);
    }
}
