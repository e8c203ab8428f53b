//! Draws the level's blocks and signs.

use std::collections::BTreeMap;

use bevy::{
    asset::RenderAssetUsages,
    mesh::PrimitiveTopology,
    pbr::{ExtendedMaterial, MaterialExtension},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
};
use parapet_city::{Block, Ink, Sign, Surface, Weather};
use parapet_core::Pose;

use super::weather::look_of;
use crate::{
    Draw,
    lettering::Lettering,
    things::{PlacesItself, Shows},
};

/// Metres cut from each edge, so that it catches the light.
const CHAMFER: f32 = 0.02;
/// Metres across the part of the city that one mesh holds, so that what is out of view is culled.
const CHUNK: f32 = 280.0;

type BlockMaterial = ExtendedMaterial<StandardMaterial, Panels>;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<BlockMaterial>::default())
        .add_systems(PostUpdate, (draw_blocks, draw_signs).in_set(Draw));
}

/// A grid of panels, drawn by the shader from the world position.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Panels {
    /// A panel's width and height, the seam's width, and how far the panel is glazed.
    #[uniform(100)]
    grid: Vec4,
    /// Metres of wall between storeys, and the share of windows that are lit.
    #[uniform(101)]
    windows: Vec4,
}

impl MaterialExtension for Panels {
    fn fragment_shader() -> ShaderRef {
        "shaders/panels.wgsl".into()
    }
}

fn material(surface: Surface, weather: Weather) -> BlockMaterial {
    const PLAIN: [f32; 4] = [2.4, 2.4, 0.0, 0.0];
    let rgb = Color::srgb;
    let (base_color, roughness, grid, spandrel) = match surface {
        // A pane is no block, and is drawn with the things that can break.
        Surface::White | Surface::Glass => {
            (rgb(0.92, 0.92, 0.91), 0.7, [2.4, 1.2, 0.012, 0.0], 0.0)
        }
        Surface::Floor => (rgb(0.8, 0.81, 0.82), 0.8, [1.5, 1.5, 0.015, 0.0], 0.0),
        Surface::Accent => (rgb(0.95, 0.2, 0.06), 0.5, PLAIN, 0.0),
        Surface::Steel => (rgb(0.6, 0.64, 0.68), 0.45, PLAIN, 0.0),
        Surface::Dark => (rgb(0.24, 0.27, 0.31), 0.55, PLAIN, 0.0),
        Surface::Road => (rgb(0.27, 0.29, 0.33), 0.85, PLAIN, 0.0),
        Surface::Green => (rgb(0.36, 0.56, 0.3), 0.95, PLAIN, 0.0),
        Surface::Lamp => (rgb(1.0, 0.93, 0.8), 0.5, PLAIN, 0.0),
        Surface::Neon => (rgb(0.1, 0.85, 1.0), 0.5, PLAIN, 0.0),
        Surface::Facade => (rgb(0.92, 0.92, 0.92), 0.6, [2.6, 4.0, 0.25, 1.0], 1.7),
        Surface::Ribbon => (rgb(0.93, 0.92, 0.9), 0.6, [5.2, 4.0, 0.04, 1.0], 2.4),
        Surface::Curtain => (rgb(0.72, 0.8, 0.88), 0.45, [1.7, 4.0, 0.12, 1.0], 0.45),
    };
    let look = look_of(weather);
    let glow = match surface {
        Surface::Lamp | Surface::Neon => 1.0,
        // It must still mark the way in the dark.
        Surface::Accent if look.has_lamps => 0.25,
        _ => 0.0,
    };
    let perceptual_roughness = roughness * if weather == Weather::RainyNight { 0.6 } else { 1.0 };
    BlockMaterial {
        base: StandardMaterial {
            base_color,
            perceptual_roughness,
            emissive: base_color.to_linear() * glow,
            ..default()
        },
        extension: Panels {
            grid: grid.into(),
            windows: Vec4::new(spandrel, look.lit_windows, 0.0, 0.0),
        },
    }
}

/// The new blocks of one surface in one chunk become one mesh, which goes when the first of them does.
fn draw_blocks(
    mut commands: Commands,
    weather: Res<Weather>,
    blocks: Query<(Entity, &Block, &Pose), Added<Block>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BlockMaterial>>,
) {
    let mut chunks: BTreeMap<_, (Entity, Vec<Vec3>)> = BTreeMap::new();
    for (entity, block, &pose) in &blocks {
        let chunk = (pose.pos.xz() / CHUNK).round().as_ivec2().to_array();
        let (_, corners) = chunks.entry((block.surface, chunk)).or_insert((entity, Vec::new()));
        let chamfer = if block.is_distant { 0.0 } else { CHAMFER };
        corners.extend(chamfered_box(block.size, chamfer).map(|corner| pose * corner));
    }
    let mut paints = BTreeMap::new();
    for ((surface, _), (first, corners)) in chunks {
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        let paint =
            paints.entry(surface).or_insert_with(|| materials.add(material(surface, *weather)));
        commands.spawn((
            Shows(first),
            PlacesItself,
            Mesh3d(meshes.add(mesh)),
            MeshMaterial3d(paint.clone()),
        ));
    }
}

/// The corners of its triangles.
fn chamfered_box(size: Vec3, chamfer: f32) -> impl Iterator<Item = Vec3> {
    let cut = chamfer.min(size.min_element() / 4.0);
    // Each of the box's corners becomes three points, one on each face that meets there.
    let point = |corner: Vec3, face: Vec3| corner * (size / 2.0 - cut + face * cut);
    let mut triangles = Vec::new();
    for [a, b, c] in
        [[Vec3::X, Vec3::Y, Vec3::Z], [Vec3::Y, Vec3::Z, Vec3::X], [Vec3::Z, Vec3::X, Vec3::Y]]
    {
        let around = [b + c, b - c, -b - c, c - b];
        let faces = [a, -a].map(|out| around.map(|way| point(out + way, a)));
        let edges = around.map(|way| {
            [point(way + a, b), point(way + a, c), point(way - a, c), point(way - a, b)]
        });
        for [p, q, r, s] in faces.into_iter().chain(edges.into_iter().filter(|_| cut > 0.0)) {
            triangles.extend([[p, q, r], [p, r, s]]);
        }
        if a == Vec3::X && cut > 0.0 {
            let tips = around.into_iter().flat_map(|way| [way + a, way - a]);
            triangles.extend(tips.map(|corner| [a, b, c].map(|face| point(corner, face))));
        }
    }
    triangles
        .into_iter()
        .flat_map(|[p, q, r]| if (q - p).cross(r - p).dot(p) > 0.0 { [p, q, r] } else { [p, r, q] })
}

fn draw_signs(mut commands: Commands, signs: Query<(Entity, &Sign, &Pose), Added<Sign>>) {
    for (entity, sign, &pose) in &signs {
        let lettering = Lettering {
            text: deunicode::deunicode(&sign.text),
            height: sign.height.0,
            colour: match sign.ink {
                Ink::Red => Color::srgb(0.85, 0.16, 0.05),
                Ink::White => Color::WHITE,
                Ink::Cyan => Color::srgb(0.0, 0.7, 0.9),
                Ink::Dark => Color::srgb(0.08, 0.11, 0.16),
            },
        };
        commands.spawn((Shows(entity), lettering, Transform::from(pose)));
    }
}
