//! Soft dots and streaks, gathered anew each frame into one mesh. They face the head and not
//! each camera, so that both eyes see the same shape.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use parapet_core::{avatar::Avatar, courier::LocalPlayer};

use super::tuning::Brush;
use crate::{
    culling::ViewCone, environment::CurrentDaylight, texture::stencil, warmup::ShaderWarmup,
};

/// Radians. A thinner stroke would fall between pixels, so it is drawn this wide and fainter.
const THINNEST: f32 = 0.0035;
const BRUSH_PIXELS: u32 = 32;
/// Sorts strokes after glass and before the screen fade.
const IN_FRONT: f32 = 500.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Strokes>().add_systems(Startup, spawn_stroke_mesh);
}

#[derive(Resource, Default)]
pub struct Strokes(Vec<Stroke>);

struct Stroke {
    ends: [Vec3; 2],
    brush: Brush,
    /// The share of its opacity that is left at its second end.
    tail: f32,
}

impl Strokes {
    pub fn dot(&mut self, at: Vec3, brush: Brush) {
        self.line(at, at, brush);
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, brush: Brush) {
        self.0.push(Stroke { ends: [from, to], brush, tail: 1.0 });
    }

    /// It fades toward its tail.
    pub fn streak(&mut self, head: Vec3, tail: Vec3, brush: Brush) {
        self.0.push(Stroke { ends: [head, tail], brush, tail: 0.0 });
    }
}

#[derive(Component)]
pub struct StrokeMesh;

fn spawn_stroke_mesh(mut commands: Commands, server: Res<AssetServer>, meshes: Res<Assets<Mesh>>) {
    let pixels = (0..BRUSH_PIXELS.pow(2)).map(|nth| {
        let off =
            (uvec2(nth % BRUSH_PIXELS, nth / BRUSH_PIXELS).as_vec2() + 0.5) / BRUSH_PIXELS as f32;
        (255.0 * (1.0 - (2.0 * off - 1.0).length_squared()).max(0.0).powi(2)) as u8
    });
    let brush = StandardMaterial {
        base_color_texture: Some(server.add(stencil(
            pixels.collect(),
            UVec2::splat(BRUSH_PIXELS),
            3,
        ))),
        alpha_mode: AlphaMode::Blend,
        unlit: true,
        cull_mode: None,
        depth_bias: IN_FRONT,
        ..default()
    };
    let brush = server.add(brush);
    commands.spawn(ShaderWarmup::ColouredShape.of(brush.clone()));
    commands.spawn((
        (StrokeMesh, NoFrustumCulling, NotShadowCaster),
        Mesh3d(meshes.reserve_handle()),
        MeshMaterial3d(brush),
    ));
}

pub fn draw(
    (mut strokes, daylight, cone): (ResMut<Strokes>, CurrentDaylight, Res<ViewCone>),
    viewer: Option<Single<&Avatar, With<LocalPlayer>>>,
    stroke_mesh: Single<&Mesh3d, With<StrokeMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let eyes = viewer.map_or(Vec3::ZERO, |it| it.head.pos);
    let daylight = daylight.from_around.linear() + daylight.sun.linear() / 3.0;
    strokes.0.retain(|&Stroke { ends: [head, tail], brush, .. }| {
        cone.sees(head.midpoint(tail), head.distance(tail) / 2.0 + brush.width.0)
    });
    let count = 4 * (strokes.0.len() + 1);
    let (mut points, mut colours, mut uvs) =
        (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(count));
    for Stroke { ends: [head, tail], brush, tail: left } in strokes.0.drain(..) {
        let (sight, is_dot) = ((head - eyes).normalize_or(Vec3::Z), head == tail);
        let across = sight.cross(if is_dot { Vec3::Y } else { tail - head }).normalize_or(Vec3::X);
        let colour = brush.colour.linear() * if brush.glows { Vec3::ONE } else { daylight };
        for (end, share, side) in [(head, 1.0, -1.0), (tail, left, 1.0)] {
            let width = brush.width.0.max(THINNEST * end.distance(eyes));
            let opacity = brush.opacity.0 * share * (brush.width.0 / width).sqrt();
            // A dot spans the whole brush, and a line only its middle row.
            let along = side * f32::from(is_dot);
            for way in [-1.0, 1.0] {
                points.push(end + (across * way + across.cross(sight) * along) * width / 2.0);
                uvs.push((Vec2::new(way, along) + 1.0) / 2.0);
                colours.push(colour.extend(opacity));
            }
        }
    }
    // One with no area, so that the mesh is never empty.
    points.extend([Vec3::ZERO; 4]);
    uvs.extend([Vec2::ZERO; 4]);
    colours.extend([Vec4::ZERO; 4]);
    let quads =
        (0..count as u32).step_by(4).flat_map(|first| [0, 1, 2, 2, 1, 3].map(|it| first + it));
    let drawn = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; count])
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(quads.collect()));
    meshes.insert(*stroke_mesh, drawn).ok();
}
