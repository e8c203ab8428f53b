//! Bevy and Rapier as they come, with as many things as the busy scene and no game.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use parapet_core::physics::SolidBox;

use crate::measure::FRAME;

const LOOSE_BODIES: u8 = 100;
const CAPSULES: u8 = 236;

#[derive(Component)]
struct Circling(Vec3);

/// It takes its solids from a game.
pub fn floor(game: &mut World) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        RapierPhysicsPlugin::<NoUserData>::default(),
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
    .add_systems(Update, circle);
    let world = app.world_mut();
    for &SolidBox { pose, half_size: half } in game.query::<&SolidBox>().iter(game) {
        world.spawn((Transform::from(pose), Collider::cuboid(half.x, half.y, half.z)));
    }
    for nth in 0..LOOSE_BODIES {
        let at = Transform::from_xyz(f32::from(nth % 10) * 2.0, 0.3, f32::from(nth / 10));
        world.spawn((at, RigidBody::Dynamic, Collider::cuboid(0.03, 0.1, 0.25)));
    }
    for nth in 0..CAPSULES {
        let middle = Vec3::new(f32::from(nth % 20) - 10.0, 0.5, -4.0 - f32::from(nth / 20)) * 4.0;
        let capsule = (RigidBody::KinematicPositionBased, Collider::capsule_y(0.6, 0.3));
        world.spawn((Circling(middle), Transform::from_translation(middle), capsule));
    }
    app.finish();
    app.cleanup();
    app
}

fn circle(time: Res<Time>, mut capsules: Query<(&Circling, &mut Transform)>) {
    for (Circling(middle), mut transform) in &mut capsules {
        transform.translation = middle + Quat::from_rotation_y(time.elapsed_secs() * 2.0) * Vec3::X;
    }
}
