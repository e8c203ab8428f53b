//! Text in the world. Bevy's own is drawn on a screen, which a headset does not have.

use ab_glyph::{Font, FontRef, ScaleFont};
use bevy::{asset::RenderAssetUsages, light::NotShadowCaster, mesh::PrimitiveTopology, prelude::*};
use parapet_core::courier::LocalSettings;

use crate::{schedule::Draw, texture::stencil, warmup::ShaderWarmup};

/// The atlas holds ASCII from the space onward, in cells of this many pixels.
const CELL: UVec2 = UVec2::new(64, 128);
const GRID: UVec2 = UVec2::new(16, 8);
const FONT_PIXELS: f32 = 112.0;
const MIP_LEVELS: u32 = 6;
/// A depth bias that brings a surface about sixty times nearer, for the depth test alone.
pub const OVER_WALLS: f32 = 5e8;

pub fn plugin(app: &mut App) {
    app.init_resource::<Atlas>()
        .add_systems(Startup, spawn_warmups)
        .add_systems(PostUpdate, build_meshes.after(Draw).before(bevy::asset::AssetEventSystems));
}

/// Centred lines in the XY plane, read from +Z.
#[derive(Component, Clone, PartialEq)]
#[require(Transform, Visibility, NotShadowCaster)]
pub struct Text3d {
    pub text: String,
    /// Of one line, in metres.
    pub height: f32,
    pub colour: Color,
}

/// It is a label, and no part of the city, so the text size that the player has set applies.
#[derive(Component, Default)]
pub struct SeenThroughWalls;

/// Any text, in the letters that the atlas has, and broken into lines of at most that many.
pub fn wrapped(text: &str, letters: usize) -> String {
    textwrap::fill(&deunicode::deunicode(text), letters)
}

impl Text3d {
    /// In metres.
    pub fn size(&self) -> Vec2 {
        let columns = self.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        Vec2::new(columns as f32, self.text.lines().count() as f32) * self.letter_size()
    }

    fn letter_size(&self) -> Vec2 {
        CELL.as_vec2() / CELL.y as f32 * self.height
    }
}

#[derive(Resource)]
struct Atlas {
    plain: Handle<StandardMaterial>,
    over_walls: Handle<StandardMaterial>,
}

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        let texture = world.add_asset(stencil(draw_glyphs(), CELL * GRID, MIP_LEVELS));
        let plain = StandardMaterial {
            base_color_texture: Some(texture),
            alpha_mode: AlphaMode::Blend,
            unlit: true,
            ..default()
        };
        let over_walls =
            StandardMaterial { depth_bias: OVER_WALLS, fog_enabled: false, ..plain.clone() };
        Self { plain: world.add_asset(plain), over_walls: world.add_asset(over_walls) }
    }
}

fn spawn_warmups(mut commands: Commands, atlas: Res<Atlas>) {
    for material in [&atlas.plain, &atlas.over_walls] {
        commands.spawn(ShaderWarmup::ColouredShape.of(material.clone()));
    }
}

fn cell_of(letter: char) -> UVec2 {
    let letter = if letter == ' ' || letter.is_ascii_graphic() { letter } else { '?' };
    let index = letter as u32 - ' ' as u32;
    UVec2::new(index % GRID.x, index / GRID.x)
}

/// One byte of coverage for each pixel.
fn draw_glyphs() -> Vec<u8> {
    let size = CELL * GRID;
    let mut coverage = vec![0; size.element_product() as usize];
    let font =
        FontRef::try_from_slice(bevy::text::DEFAULT_FONT_DATA).expect("Bevy's own font parses");
    let scaled = font.as_scaled(FONT_PIXELS);
    for letter in '!'..='~' {
        let mut glyph = scaled.scaled_glyph(letter);
        let margin =
            (CELL.as_vec2() - Vec2::new(scaled.h_advance(glyph.id), scaled.height())) / 2.0;
        let corner = (cell_of(letter) * CELL).as_vec2() + margin;
        glyph.position = (corner.x, corner.y + scaled.ascent()).into();
        let Some(outline) = font.outline_glyph(glyph) else {
            continue;
        };
        let from = outline.px_bounds().min;
        outline.draw(|x, y, amount| {
            let index = (from.y as u32 + y) * size.x + from.x as u32 + x;
            coverage[index as usize] = (amount * 255.0) as u8;
        });
    }
    coverage
}

fn build_meshes(
    mut commands: Commands,
    (atlas, settings): (Res<Atlas>, LocalSettings),
    mut meshes: ResMut<Assets<Mesh>>,
    all: Query<(Entity, Ref<Text3d>, Has<SeenThroughWalls>)>,
) {
    const CORNERS: [Vec2; 6] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
    let changed = all.iter().filter(|(_, text3d, is_over_walls)| {
        text3d.is_changed() || (*is_over_walls && settings.is_changed())
    });
    for (entity, text3d, is_over_walls) in changed {
        let size = if is_over_walls { settings.text_size } else { 1.0 };
        let material = if is_over_walls { &atlas.over_walls } else { &atlas.plain };
        let scale = text3d.letter_size() * Vec2::new(size, -size);
        let rows = text3d.text.lines().count();
        let (mut positions, mut uvs) = (Vec::new(), Vec::new());
        for (row, line) in text3d.text.lines().enumerate() {
            let middle = Vec2::new(line.chars().count() as f32, rows as f32) / 2.0;
            for (column, letter) in line.chars().enumerate() {
                let at = Vec2::new(column as f32, row as f32) - middle;
                positions.extend(CORNERS.map(|corner| ((at + corner) * scale).extend(0.0)));
                uvs.extend(
                    CORNERS.map(|corner| (cell_of(letter).as_vec2() + corner) / GRID.as_vec2()),
                );
            }
        }
        if positions.is_empty() {
            commands.entity(entity).try_remove::<Mesh3d>();
            continue;
        }
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_COLOR,
                vec![text3d.colour.to_linear().to_f32_array(); uvs.len()],
            )
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; uvs.len()])
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
        commands
            .entity(entity)
            .try_insert((Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone())));
    }
}
