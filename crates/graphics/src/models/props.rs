//! Targets, with the marks of their hits, and supply crates.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_combat::Target;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    level::{SupplyCrate, TargetKind, TargetPlacement},
    math::Pose,
};

use crate::{
    assets::{ModelNodes, model, unlit},
    schedule::Draw,
    visual::VisualOf,
};

/// A mark's radius: metres up close, and radians from far off, so that it is seen at 50 m.
const MARK_RADIUS: f32 = 0.011;
const MARK_ANGLE: f32 = 0.0009;

pub fn plugin(app: &mut App) {
    app.init_resource::<HitMarkAssets>()
        .add_systems(PostUpdate, (spawn_props, tilt_plates, show_marks).in_set(Draw));
}

fn spawn_props(
    mut commands: Commands,
    server: Res<AssetServer>,
    targets: Query<(Entity, &TargetPlacement), Added<TargetPlacement>>,
    crates: Query<Entity, Added<SupplyCrate>>,
) {
    for (target, TargetPlacement(kind)) in &targets {
        let path = match kind {
            TargetKind::Falling => "models/target.glb",
            TargetKind::Scoring => "models/range_target.glb",
        };
        commands.spawn((VisualOf(target), HitMarks::default(), model(&server, path, 0)));
    }
    for supply in &crates {
        commands.spawn((VisualOf(supply), model(&server, "models/crate.glb", 0)));
    }
}

fn tilt_plates(
    drawn: Query<(&VisualOf, &ModelNodes)>,
    targets: Query<&Target>,
    mut transforms: Query<&mut Transform>,
) {
    for (subject, nodes) in &drawn {
        if let Ok(target) = targets.get(**subject) {
            nodes.displace("plate", target.plate().into(), &mut transforms);
        }
    }
}

/// The entities that draw a target's marks, newest first.
#[derive(Component, Default)]
struct HitMarks(Vec<Entity>);

#[derive(Resource)]
struct HitMarkAssets {
    mesh: Handle<Mesh>,
    newest: Handle<StandardMaterial>,
    older: Handle<StandardMaterial>,
}

impl FromWorld for HitMarkAssets {
    fn from_world(world: &mut World) -> Self {
        Self {
            mesh: world.add_asset(Sphere::new(1.0).mesh().uv(12, 6)),
            newest: world.add_asset(unlit(Color::srgb(0.0, 0.55, 1.0))),
            older: world.add_asset(unlit(Color::srgb(0.02, 0.05, 0.15))),
        }
    }
}

fn show_marks(
    mut commands: Commands,
    assets: Res<HitMarkAssets>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut drawn: Query<(&VisualOf, &ModelNodes, &mut HitMarks)>,
    targets: Query<(&Target, &Pose)>,
) {
    for (subject, nodes, mut marks) in &mut drawn {
        let (Ok((target, pose)), Some(plate)) = (targets.get(**subject), nodes.entity("plate"))
        else {
            continue;
        };
        let kept = marks.0.len().min(target.marks.len());
        for spare in marks.0.drain(kept..) {
            commands.entity(spare).despawn();
        }
        let radius = MARK_RADIUS.max(MARK_ANGLE * viewer.head.pos.distance(pose.pos));
        for (age, &pos) in target.marks.iter().rev().enumerate() {
            if age == marks.0.len() {
                let material = if age == 0 { &assets.newest } else { &assets.older };
                let mark = (
                    Mesh3d(assets.mesh.clone()),
                    MeshMaterial3d(material.clone()),
                    NotShadowCaster,
                    ChildOf(plate),
                );
                marks.0.push(commands.spawn(mark).id());
            }
            let size = Vec3::new(radius, radius, MARK_RADIUS / 2.0);
            commands.entity(marks.0[age]).insert(Transform::from_translation(pos).with_scale(size));
        }
    }
}
