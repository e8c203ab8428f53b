//! Panes of glass, and the shards that they break into.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    authority::Verdict, damage::Health, id::Id, level::Pane, math::Pose, physics::Solids,
};

use crate::{assets::shown_if, delta::GameDelta, schedule::Draw, visual::VisualOf};

const SHARDS_IN_SQUARE_METRE: f32 = 18.0;
const MOST_SHARDS: f32 = 140.0;
const SHARD_SECONDS: f32 = 2.5;
const GRAVITY: f32 = 9.8;

pub fn plugin(app: &mut App) {
    app.init_resource::<GlassAssets>().add_systems(
        PostUpdate,
        (spawn_panes, show_intact_panes, shatter, drop_shards).in_set(Draw),
    );
}

#[derive(Resource)]
struct GlassAssets {
    pane: Handle<StandardMaterial>,
    shard: (Handle<Mesh>, Handle<StandardMaterial>),
}

impl FromWorld for GlassAssets {
    fn from_world(world: &mut World) -> Self {
        let glass = |alpha| StandardMaterial {
            base_color: Color::srgba(0.3, 0.62, 0.75, alpha),
            alpha_mode: AlphaMode::Blend,
            perceptual_roughness: 0.08,
            reflectance: 0.9,
            ..default()
        };
        let sliver = Tetrahedron::new(
            Vec3::Y,
            Vec3::new(0.45, -0.5, 0.0),
            Vec3::new(-0.3, -0.7, 0.0),
            Vec3::Z * 0.04,
        );
        Self {
            pane: world.add_asset(glass(0.28)),
            shard: (world.add_asset(sliver), world.add_asset(glass(0.75))),
        }
    }
}

#[derive(Component)]
struct IntactPane;

#[derive(Component)]
struct Shard {
    velocity: Vec3,
    spin: Vec3,
    age: f32,
}

fn spawn_panes(
    mut commands: Commands,
    assets: Res<GlassAssets>,
    mut meshes: ResMut<Assets<Mesh>>,
    panes: Query<(Entity, &Pane), Added<Pane>>,
) {
    for (pane, &Pane(size)) in &panes {
        let mesh = Mesh3d(meshes.add(Cuboid::from_size(size)));
        commands.spawn((
            VisualOf(pane),
            IntactPane,
            mesh,
            MeshMaterial3d(assets.pane.clone()),
            NotShadowCaster,
        ));
    }
}

fn show_intact_panes(
    panes: Query<&Health>,
    mut drawn: Query<(&VisualOf, &mut Visibility), With<IntactPane>>,
) {
    for (pane, mut visibility) in &mut drawn {
        visibility.set_if_neq(shown_if(!panes.get(**pane).is_ok_and(Health::is_down)));
    }
}

fn shatter(
    mut commands: Commands,
    assets: Res<GlassAssets>,
    mut verdicts: MessageReader<Verdict>,
    panes: Query<(&Id, &Pane, &Pose)>,
) {
    let scatter = || Vec3::from_array(std::array::from_fn(|_| rand::random_range(-0.5..0.5)));
    for verdict in verdicts.read() {
        if let Verdict::Killed { target, pos, dir, .. } = *verdict
            && let Some((_, &Pane(size), &pose)) = panes.iter().find(|(id, ..)| **id == target)
        {
            let area = size.element_product() / size.min_element();
            for _ in 0..(area * SHARDS_IN_SQUARE_METRE).min(MOST_SHARDS).ceil() as u32 {
                let at = pose * (size * scatter());
                let velocity = dir * 3.0 / (1.0 + at.distance(pos)) + scatter();
                let transform = Transform::from(Pose::new(
                    at,
                    pose.rot * Quat::from_scaled_axis(2.0 * scatter()),
                ));
                commands.spawn((
                    Shard { velocity, spin: 14.0 * scatter(), age: rand::random() },
                    transform.with_scale(Vec3::splat(rand::random_range(0.05..0.24))),
                    Mesh3d(assets.shard.0.clone()),
                    MeshMaterial3d(assets.shard.1.clone()),
                    NotShadowCaster,
                ));
            }
        }
    }
}

fn drop_shards(
    mut commands: Commands,
    dt: Res<GameDelta>,
    solids: Solids,
    mut shards: Query<(Entity, &mut Shard, &mut Transform)>,
) {
    let dt = **dt;
    for (entity, mut shard, mut transform) in &mut shards {
        shard.age += dt;
        shard.velocity.y -= GRAVITY * dt;
        let moved = shard.velocity * dt;
        if shard.age > SHARD_SECONDS {
            commands.entity(entity).despawn();
        } else if solids.opaque_ray(transform.translation, moved).is_some() {
            shard.velocity = Vec3::ZERO;
        } else {
            transform.translation += moved;
            transform.rotate(Quat::from_scaled_axis(shard.spin * dt));
        }
    }
}
