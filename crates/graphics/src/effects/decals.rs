//! The decals that rounds leave: a chip in concrete, a bright dent in metal, cracks in glass.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::{
    asset::RenderAssetUsages, ecs::system::SystemParam, light::NotShadowCaster,
    mesh::PrimitiveTopology, prelude::*,
};
use parapet_city::LevelSource;
use parapet_core::damage::Health;
use parapet_scenery::Debris;

use super::tuning::EffectTuning;
use crate::warmup::ShaderWarmup;

/// Metres off the surface, which is drawn a little larger than it is.
const SURFACE_OFFSET: f32 = 0.004;

#[derive(Component)]
pub struct Decal {
    pub debris: Debris,
    /// The pane that it goes with.
    pane: Option<Entity>,
}

#[derive(Resource)]
pub struct Decals {
    chip: Handle<Mesh>,
    dent: Handle<Mesh>,
    cracks: Handle<Mesh>,
    material: Handle<StandardMaterial>,
    newest_first: VecDeque<Entity>,
}

/// Its points, the radii of their tips and of the notches between, and its grey.
type Star = (u8, f32, f32, f32);

impl FromWorld for Decals {
    fn from_world(world: &mut World) -> Self {
        let material = world.add_asset(StandardMaterial { cull_mode: None, ..default() });
        world.spawn(ShaderWarmup::COLOURED_PART.of(material.clone()));
        let mut decal = |layers: &[Star]| world.add_asset(stars(layers));
        Self {
            chip: decal(&[
                (5, 0.75, 0.05, 0.3),
                (7, 0.46, 0.34, 0.42),
                (5, 0.3, 0.22, 0.18),
                (6, 0.15, 0.12, 0.03),
            ]),
            dent: decal(&[(9, 0.36, 0.28, 0.12), (6, 0.24, 0.23, 0.8), (6, 0.13, 0.12, 0.02)]),
            cracks: decal(&[(9, 2.0, 0.07, 0.95), (7, 0.4, 0.22, 0.8), (6, 0.1, 0.09, 0.03)]),
            material,
            newest_first: VecDeque::new(),
        }
    }
}

/// Uneven stars, each just above the last.
fn stars(layers: &[Star]) -> Mesh {
    let (mut points, mut colours) = (Vec::new(), Vec::new());
    for (layer, &(count, tip, notch, grey)) in layers.iter().enumerate() {
        let height = layer as f32 * 0.004;
        let corner = |nth: u8| {
            let nth = f32::from(nth % (2 * count));
            let radius =
                if nth % 2.0 == 0.0 { tip.lerp(notch, (nth * 0.309).fract() * 0.6) } else { notch };
            (Vec2::from_angle(TAU * nth / f32::from(2 * count) + height * 200.0) * radius)
                .extend(height)
        };
        points.extend(
            (0..2 * count).flat_map(|nth| [Vec3::Z * height, corner(nth), corner(nth + 1)]),
        );
        colours.resize(points.len(), Vec3::splat(grey).extend(1.0));
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_computed_flat_normals()
}

#[derive(SystemParam)]
pub struct DecalSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    decals: ResMut<'w, Decals>,
    tuning: Res<'w, EffectTuning>,
}

impl DecalSpawner<'_, '_> {
    pub fn spawn(&mut self, debris: Debris, at: Vec3, normal: Vec3, pane: Option<Entity>) {
        let mesh = match debris {
            Debris::Dust => &self.decals.chip,
            Debris::Sparks => &self.decals.dent,
            Debris::Glass => &self.decals.cracks,
            Debris::Leaves => return,
        };
        let place = Transform {
            translation: at + normal * SURFACE_OFFSET,
            rotation: Quat::from_rotation_arc(Vec3::Z, normal.normalize_or(Vec3::Y))
                * Quat::from_rotation_z(rand::random_range(0.0..TAU)),
            scale: Vec3::splat(self.tuning.scar_size.0 * rand::random_range(0.8..1.2)),
        };
        let look =
            (Mesh3d(mesh.clone()), MeshMaterial3d(self.decals.material.clone()), NotShadowCaster);
        let decal = self.commands.spawn((Decal { debris, pane }, look, place)).id();
        self.decals.newest_first.push_front(decal);
    }
}

pub fn remove_old(
    mut commands: Commands,
    (level, tuning, mut all): (Res<LevelSource>, Res<EffectTuning>, ResMut<Decals>),
    decals: Query<(Entity, &Decal)>,
    panes: Query<&Health>,
) {
    let kept =
        if level.is_changed() { 0 } else { all.newest_first.len().min(tuning.most_scars.into()) };
    let is_broken = |pane| panes.get(pane).is_ok_and(Health::is_down);
    let fallen = decals.iter().filter(|(_, decal)| decal.pane.is_some_and(is_broken));
    for decal in all.newest_first.drain(kept..).chain(fallen.map(|(decal, _)| decal)) {
        commands.entity(decal).try_despawn();
    }
}
