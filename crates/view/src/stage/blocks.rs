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
use parapet_city::{Block, Sign, Surface};
use parapet_core::Pose;

use crate::{
    Draw,
    lettering::Lettering,
    things::{PlacesItself, Shows},
};

/// Metres cut from each edge, so that it catches the light.
const CHAMFER: f32 = 0.02;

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
}

impl MaterialExtension for Panels {
    fn fragment_shader() -> ShaderRef {
        "shaders/panels.wgsl".into()
    }
}

fn material(surface: Surface) -> BlockMaterial {
    let (base_color, perceptual_roughness, grid) = match surface {
        // A pane is no block, and is drawn with the things that can break.
        Surface::White | Surface::Glass => {
            (Color::srgb(0.92, 0.92, 0.91), 0.7, [2.4, 1.2, 0.012, 0.0])
        }
        Surface::Floor => (Color::srgb(0.8, 0.81, 0.82), 0.8, [1.5, 1.5, 0.015, 0.0]),
        Surface::Accent => (Color::srgb(0.95, 0.2, 0.06), 0.5, [2.4, 2.4, 0.0, 0.0]),
        Surface::Dark => (Color::srgb(0.24, 0.27, 0.31), 0.55, [2.4, 2.4, 0.0, 0.0]),
        Surface::Facade => (Color::srgb(0.92, 0.92, 0.92), 0.6, [2.6, 4.0, 0.25, 1.0]),
    };
    BlockMaterial {
        base: StandardMaterial { base_color, perceptual_roughness, ..default() },
        extension: Panels { grid: grid.into() },
    }
}

/// All the new blocks of one surface become one mesh, which goes when the first of them does.
fn draw_blocks(
    mut commands: Commands,
    blocks: Query<(Entity, &Block, &Pose), Added<Block>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BlockMaterial>>,
) {
    let mut corners: BTreeMap<Surface, (Entity, Vec<Vec3>)> = BTreeMap::new();
    for (entity, block, &pose) in &blocks {
        corners
            .entry(block.surface)
            .or_insert((entity, Vec::new()))
            .1
            .extend(chamfered_box(block.size).map(|corner| pose * corner));
    }
    for (surface, (first, corners)) in corners {
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        commands.spawn((
            Shows(first),
            PlacesItself,
            Mesh3d(meshes.add(mesh)),
            MeshMaterial3d(materials.add(material(surface))),
        ));
    }
}

/// The corners of its triangles.
fn chamfered_box(size: Vec3) -> impl Iterator<Item = Vec3> {
    let cut = CHAMFER.min(size.min_element() / 4.0);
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
        for [p, q, r, s] in faces.into_iter().chain(edges) {
            triangles.extend([[p, q, r], [p, r, s]]);
        }
        if a == Vec3::X {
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
            text: sign.text.clone(),
            height: sign.height.0,
            colour: Color::srgb(0.85, 0.16, 0.05),
        };
        commands.spawn((Shows(entity), lettering, Transform::from(pose)));
    }
}
