//! The pieces of a broken pane or thing, which fall and lie for a moment.

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, prelude::*};
use parapet_core::{
    authority::Verdict,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    id::{Id, PlayerId},
    level::Pane,
    math::Pose,
    physics::Solids,
};

use super::{
    random::scatter,
    tuning::{EffectTuning, ShardBurst},
};
use crate::{delta::GameDelta, models::glass::glossy};

#[derive(Component)]
pub struct Shard {
    velocity: Vec3,
    spin: Vec3,
    seconds_left: f32,
}

#[derive(Resource)]
pub struct ShardMesh(Handle<Mesh>);

impl FromWorld for ShardMesh {
    fn from_world(world: &mut World) -> Self {
        let sliver = Tetrahedron::new(
            Vec3::Y,
            Vec3::new(0.45, -0.5, 0.0),
            Vec3::new(-0.3, -0.7, 0.0),
            Vec3::Z * 0.04,
        );
        Self(world.add_asset(sliver))
    }
}

#[derive(SystemParam)]
pub struct ShardSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    mesh: Res<'w, ShardMesh>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl ShardSpawner<'_, '_> {
    /// `each` gives one's pose, and its velocity as a share of the burst's speed.
    fn spawn(&mut self, burst: &ShardBurst, count: u8, each: impl Fn() -> (Pose, Vec3)) {
        let material = self
            .materials
            .add(glossy(Color::srgb_from_array(burst.colour.0.into()).with_alpha(burst.opacity.0)));
        for (pose, way) in (0..count).map(|_| each()) {
            let size = burst.size.0.0.lerp(burst.size.1.0, rand::random());
            let pose = pose * Pose::turned(Quat::from_scaled_axis(scatter()));
            self.commands.spawn((
                Shard {
                    velocity: way * burst.speed.0,
                    spin: scatter() * burst.spin.0.to_radians(),
                    seconds_left: burst.lasts.0 * rand::random_range(0.6..1.0),
                },
                Transform::from(pose).with_scale(Vec3::splat(size)),
                Mesh3d(self.mesh.0.clone()),
                MeshMaterial3d(material.clone()),
                NotShadowCaster,
            ));
        }
    }
}

pub fn shatter_panes(
    tuning: Res<EffectTuning>,
    mut verdicts: MessageReader<Verdict>,
    panes: Query<(&Id, &Pane, &Pose)>,
    mut shards: ShardSpawner,
) {
    let (burst, area_of_one) = (&tuning.shards.pane, tuning.shards.apart.0.powi(2));
    for verdict in verdicts.read() {
        if let Verdict::Killed { target, pos, dir, .. } = *verdict
            && let Some((_, &Pane(size), &pose)) = panes.iter().find(|(id, ..)| **id == target)
        {
            let count = (size.element_product() / size.min_element() / area_of_one).ceil() as u8;
            shards.spawn(burst, count.min(burst.count), || {
                let at = pose * (size * (Vec3::from_array(rand::random()) - 0.5));
                (Pose::new(at, pose.rot), dir / (1.0 + at.distance(pos)) + scatter() / 5.0)
            });
        }
    }
}

/// The local player's own are shown at once, and a partner's when the authority tells of them.
pub fn shatter_things(
    tuning: Res<EffectTuning>,
    me: Single<&PlayerId, With<LocalPlayer>>,
    (mut cues, mut verdicts): (MessageReader<Cue>, MessageReader<Verdict>),
    mut shards: ShardSpawner,
) {
    let theirs = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Cue { by, kind, pos } if by != **me => Some((kind, pos)),
        _ => None,
    });
    for (kind, pos) in
        cues.read().filter(|it| it.by == Some(**me)).map(|it| (it.kind, it.pos)).chain(theirs)
    {
        let burst = match kind {
            CueKind::BreakGlass => &tuning.shards.glass,
            CueKind::BreakCeramic => &tuning.shards.ceramic,
            _ => continue,
        };
        shards.spawn(burst, burst.count, || (Pose::at(pos), (scatter() + Vec3::Y) / 2.0));
    }
}

pub fn drop_shards(
    mut commands: Commands,
    (dt, tuning, solids): (Res<GameDelta>, Res<EffectTuning>, Solids),
    mut shards: Query<(Entity, &mut Shard, &mut Transform)>,
) {
    let dt = **dt;
    for (entity, mut shard, mut transform) in &mut shards {
        shard.seconds_left -= dt;
        shard.velocity.y -= tuning.shards.weight.0 * dt;
        let moved = shard.velocity * dt;
        if shard.seconds_left < 0.0 {
            commands.entity(entity).despawn();
        } else if solids.opaque_ray(transform.translation, moved).is_some() {
            shard.velocity = Vec3::ZERO;
        } else {
            transform.translation += moved;
            transform.rotate(Quat::from_scaled_axis(shard.spin * dt));
        }
    }
}
