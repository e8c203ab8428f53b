//! The fade to black, the comfort vignette and the red of a wound: a ball round the head, drawn
//! over everything.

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
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::{LocalPlayer, Stance},
    damage::Health,
    guard::Guard,
    id::Id,
    time::Clock,
};
use parapet_graphics::{
    Draw, GameDelta, LoadingScreen, OVER_WALLS, ShaderWarmup, ViewOptions, shown_if,
};
use parapet_locomotion::MotionEffects;

use crate::over_walls::FADE;

const RADIUS: f32 = 0.5;
/// Slow enough that a burst of hits is one glow, and no flicker.
const HIT_INDICATOR_SECONDS: f32 = 1.2;
/// It changes sides only once it has faded to this, so crossfire moves it twice a second at most.
const TURNS_BELOW: f32 = 0.55;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<ScreenFade>::default())
        .add_systems(Startup, spawn_fade)
        .add_systems(PostUpdate, draw_fade.in_set(Draw));
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
struct ScreenFade {
    #[uniform(0)]
    fade: f32,
    #[uniform(0)]
    vignette: f32,
    /// The share of health that is gone.
    #[uniform(0)]
    wound: f32,
    /// The way to whoever shot last, as long as the sting of it is fresh.
    #[uniform(0)]
    sting: Vec3,
}

impl Material for ScreenFade {
    fn fragment_shader() -> ShaderRef {
        "shaders/veil.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// Sorts it in front of everything blended but the text of labels.
    fn depth_bias(&self) -> f32 {
        OVER_WALLS * FADE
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

fn spawn_fade(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ScreenFade>>,
) {
    let ball = meshes.add(Sphere::new(RADIUS).mesh().uv(16, 12));
    let overlay = materials.add(ScreenFade::default());
    commands.spawn(ShaderWarmup::Shape.of(overlay.clone()));
    commands.spawn((Mesh3d(ball), MeshMaterial3d(overlay), NotShadowCaster));
}

fn draw_fade(
    (view, clock, screen): (Res<ViewOptions>, Res<Clock>, Res<LoadingScreen>),
    dt: Res<GameDelta>,
    player: Single<(&Id, &Avatar, &Stance, &MotionEffects, &Health), With<LocalPlayer>>,
    (mut verdicts, guards): (MessageReader<Verdict>, Query<(&Id, &Guard)>),
    mut sting: Local<Vec3>,
    overlay: Single<
        (&MeshMaterial3d<ScreenFade>, &mut Transform, &mut Visibility),
        Without<ShaderWarmup>,
    >,
    mut materials: ResMut<Assets<ScreenFade>>,
) {
    const FAINTEST: f32 = 0.01;
    let ((me, avatar, stance, effects, health), (material, mut transform, mut visibility)) =
        (*player, overlay.into_inner());
    let vignette = effects.vignette * f32::from(view.in_headset && !clock.is_paused());
    *sting = sting.move_towards(Vec3::ZERO, **dt / HIT_INDICATOR_SECONDS);
    let news: Vec<_> = verdicts.read().collect();
    let hits_me_at = |to: Vec3| {
        news.iter().any(|it| match **it {
            Verdict::Hit { target, pos, .. } => target == *me && pos.distance(to) < FAINTEST,
            _ => false,
        })
    };
    for verdict in &news {
        if let Verdict::GuardFired { guard, to } = **verdict
            && hits_me_at(to)
            && let Some((_, shooter)) = guards.iter().find(|(id, _)| **id == guard)
        {
            let way = (shooter.pos - avatar.feet).normalize_or_zero();
            if sting.length() < TURNS_BELOW || sting.distance(way) < 1.0 - TURNS_BELOW {
                *sting = way;
            }
        }
    }
    let (fade, wound) = (stance.fade.max(screen.fade), 1.0 - health.share());
    let is_shown = fade > 0.0 || vignette.max(wound).max(sting.length()) > FAINTEST;
    *transform = avatar.head.into();
    visibility.set_if_neq(shown_if(is_shown));
    if is_shown && let Some(mut overlay) = materials.get_mut(material) {
        *overlay = ScreenFade { fade, vignette, wound, sting: *sting };
    }
}
