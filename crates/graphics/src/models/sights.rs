//! Sights. The shader draws the reticle on the glass where the line from each eye to the zero
//! point passes through it, so it marks the point of impact wherever the eye is.

use bevy::{
    camera::RenderTarget,
    light::NotShadowCaster,
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType, TextureFormat},
    shader::ShaderRef,
};
use parapet_core::{avatar::Avatar, courier::LocalPlayer, level::Loading, math::Pose};
use parapet_guns::{Optic, Spec};

use crate::{
    assets::ModelNodes, camera::ScopeCamera, loading::LoadingScreen, schedule::Draw,
    visual::VisualOf, warmup::ShaderWarmup,
};

/// Degrees across a scope's picture, as the eye sees it.
const SCOPE_FIELD: f32 = 36.0;
const SCOPE_PIXELS: u32 = 768;
/// Metres from the head within which a scope's picture is drawn. It is a whole extra view.
const SCOPE_RANGE: f32 = 0.3;
/// Metres from the head within which a reticle is kept true. Each change remakes its material.
const RETICLE_RANGE: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<SightMaterial>::default())
        .init_resource::<ScopePicture>()
        .add_systems(Startup, (spawn_scope_camera, spawn_warmup))
        .add_systems(PostUpdate, (apply_sight_materials, aim_sights).chain().in_set(Draw));
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct SightMaterial {
    #[uniform(0)]
    aim: Reticle,
    #[texture(1)]
    #[sampler(2)]
    picture: Handle<Image>,
}

#[derive(ShaderType, Clone, Default, PartialEq)]
struct Reticle {
    zero: Vec3,
    /// Radians from the middle of the reticle to its ring.
    ring: f32,
    up: Vec3,
    /// The tangent of half a scope's field, or 0 for clear glass.
    field: f32,
    /// 1 while the picture is this scope's.
    is_live: f32,
}

impl Material for SightMaterial {
    fn fragment_shader() -> ShaderRef {
        "shaders/sight.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }
}

#[derive(Resource)]
struct ScopePicture(Handle<Image>);

impl FromWorld for ScopePicture {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(Image::new_target_texture(
            SCOPE_PIXELS,
            SCOPE_PIXELS,
            TextureFormat::Rgba8UnormSrgb,
            None,
        )))
    }
}

fn spawn_scope_camera(mut commands: Commands, picture: Res<ScopePicture>) {
    let camera = Camera { order: -10, is_active: false, ..default() };
    commands.spawn((
        ScopeCamera,
        Camera3d::default(),
        camera,
        RenderTarget::from(picture.0.clone()),
    ));
}

fn spawn_warmup(mut commands: Commands, mut materials: ResMut<Assets<SightMaterial>>) {
    let glass = materials.add(SightMaterial { aim: default(), picture: default() });
    commands.spawn(ShaderWarmup::Shape.of(glass));
}

#[derive(Component)]
struct SightGlass(Handle<SightMaterial>);

fn apply_sight_materials(
    mut commands: Commands,
    picture: Res<ScopePicture>,
    drawn: Query<(Entity, &ModelNodes), Added<ModelNodes>>,
    children: Query<&Children>,
    mut materials: ResMut<Assets<SightMaterial>>,
) {
    for (entity, nodes) in &drawn {
        let Some(node) = nodes.entity("glass") else {
            continue;
        };
        let glass = materials.add(SightMaterial { aim: default(), picture: picture.0.clone() });
        for pane in children.iter_descendants(node) {
            commands
                .entity(pane)
                .remove::<MeshMaterial3d<StandardMaterial>>()
                .insert((MeshMaterial3d(glass.clone()), NotShadowCaster));
        }
        commands.entity(entity).insert(SightGlass(glass));
    }
}

fn aim_sights(
    (loading, screen): (Res<Loading>, Res<LoadingScreen>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    drawn: Query<(&VisualOf, &SightGlass)>,
    guns: Query<(&Pose, &Spec)>,
    scope_camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<ScopeCamera>>,
    mut materials: ResMut<Assets<SightMaterial>>,
) {
    let (mut camera, mut placed, mut lens) = scope_camera.into_inner();
    camera.is_active = false;
    for (subject, SightGlass(glass)) in &drawn {
        let Ok((&pose, spec)) = guns.get(**subject) else {
            continue;
        };
        if pose.pos.distance(viewer.head.pos) > RETICLE_RANGE {
            continue;
        }
        let mut aim = Reticle {
            zero: pose * spec.zero().pos,
            ring: spec.sight.reticle.radians() / 2.0,
            up: pose.up(),
            ..default()
        };
        if let Optic::Scope { magnification } = spec.sight.optic {
            aim.field = (SCOPE_FIELD / 2.0).to_radians().tan();
            let eye = viewer.head.within(pose * spec.sight_line).pos;
            if !camera.is_active && eye.length() < SCOPE_RANGE && eye.z > 0.0 {
                (camera.is_active, aim.is_live) = (true, 1.0);
                // Level with the muzzle, so that the gun is not in its own picture.
                let objective = pose * spec.sight_line.pos.with_z(spec.muzzle.pos.z);
                *placed = Transform::from_translation(objective).looking_at(aim.zero, aim.up);
                let fov = 2.0 * (aim.field / magnification.0.max(1.0)).atan();
                *lens =
                    PerspectiveProjection { fov, near: 0.01, far: 10_000.0, ..default() }.into();
            }
        }
        if materials.get(glass).is_some_and(|glass| glass.aim != aim)
            && let Some(mut glass) = materials.get_mut(glass)
        {
            glass.aim = aim;
        }
    }
    // Its picture needs shaders of its own.
    camera.is_active |= screen.is_warming_up(&loading);
}
