//! The fade to black and the comfort vignette: a ball round the head, drawn over everything.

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
use parapet_locomotion::Senses;

use crate::{Draw, ViewPlugin};

const RADIUS: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Veil>::default())
        .add_systems(Startup, spawn_veil)
        .add_systems(PostUpdate, draw_veil.in_set(Draw));
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
struct Veil {
    #[uniform(0)]
    fade: f32,
    #[uniform(0)]
    vignette: f32,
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
    view: Res<ViewPlugin>,
    player: Single<(&Avatar, &Stance, &Senses)>,
    veil: Single<(&MeshMaterial3d<Veil>, &mut Transform, &mut Visibility)>,
    mut veils: ResMut<Assets<Veil>>,
) {
    const FAINTEST: f32 = 0.01;
    let ((avatar, stance, senses), (material, mut transform, mut visibility)) =
        (*player, veil.into_inner());
    let vignette = senses.vignette * f32::from(view.in_headset);
    let is_shown = stance.fade > 0.0 || vignette > FAINTEST;
    *transform = avatar.head.into();
    visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    if is_shown && let Some(mut veil) = veils.get_mut(material) {
        *veil = Veil { fade: stance.fade, vignette };
    }
}
