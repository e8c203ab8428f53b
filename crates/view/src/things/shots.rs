//! What a shot looks like: a flash at the muzzle, a streak, and a mark where it struck.

use std::{collections::VecDeque, f32::consts::PI};

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{Claim, Claimed, Clock, Id, LevelRules, PlayerId, Pose, Solids, Verdict};
use parapet_guards::{Acting, Kind};
use parapet_guns::Spec;

use crate::Draw;

const FLASH_SECONDS: f64 = 0.03;
/// Across and along, in metres, for a shot at 0 dB. A quieter gun flashes less.
const FLASH_SIZE: Vec3 = Vec3::new(0.035, 0.035, 0.14);
const STREAK_WIDTH: f32 = 0.004;
/// A guard's shots are seen from afar, and must show where they come from.
const GUARDS_SCALE: f32 = 3.5;
/// Across and along, in metres: the rays round a guard's flash, which show it from in front.
const RAY_SIZE: Vec3 = Vec3::new(0.045, 0.045, 0.5);
const RAYS: u8 = 3;
const HOLE_SIZE: Vec3 = Vec3::new(0.035, 0.035, 0.003);
const MOST_HOLES: usize = 100;

pub fn plugin(app: &mut App) {
    app.init_resource::<ShotLook>().add_systems(
        PostUpdate,
        (clear_flashes, flash, flash_guards_guns, mark_walls).chain().in_set(Draw),
    );
}

#[derive(Resource)]
struct ShotLook {
    /// One metre across.
    ball: Handle<Mesh>,
    fire: Handle<StandardMaterial>,
    /// Solid, to stand out against a white roof.
    blaze: Handle<StandardMaterial>,
    hole: Handle<StandardMaterial>,
}

impl FromWorld for ShotLook {
    fn from_world(world: &mut World) -> Self {
        let base_color = Color::srgba(1.0, 0.7, 0.25, 0.7);
        Self {
            ball: world.add_asset(Sphere::new(0.5).mesh().uv(10, 8)),
            fire: world.add_asset(StandardMaterial {
                base_color,
                unlit: true,
                alpha_mode: AlphaMode::Blend,
                ..default()
            }),
            blaze: world.add_asset(StandardMaterial {
                base_color: Color::srgb(1.0, 0.6, 0.0),
                unlit: true,
                ..default()
            }),
            hole: world.add_asset(StandardMaterial {
                base_color: Color::srgb(0.1, 0.11, 0.13),
                unlit: true,
                ..default()
            }),
        }
    }
}

impl ShotLook {
    fn show_shot(
        &self,
        commands: &mut Commands,
        (muzzle, end): (Pose, Vec3),
        [flash, streak]: [f32; 2],
        clock: &Clock,
    ) {
        let flash = FLASH_SIZE * flash;
        let streak = Vec2::splat(STREAK_WIDTH * streak).extend(muzzle.pos.distance(end));
        for (centre, along, size) in [
            (muzzle * (Vec3::NEG_Z * flash.z / 2.0), muzzle.forward(), flash),
            (muzzle.pos.midpoint(end), end - muzzle.pos, streak),
        ] {
            commands.spawn((
                self.blob(&self.fire, centre, along, size),
                Until(clock.time + FLASH_SECONDS),
            ));
        }
    }

    fn blob(
        &self,
        material: &Handle<StandardMaterial>,
        centre: Vec3,
        along: Vec3,
        size: Vec3,
    ) -> impl Bundle {
        let transform =
            Transform::from_translation(centre).looking_to(along, Vec3::Y).with_scale(size);
        (Mesh3d(self.ball.clone()), MeshMaterial3d(material.clone()), transform, NotShadowCaster)
    }
}

#[derive(Component)]
struct Until(f64);

fn flash(
    mut commands: Commands,
    (clock, me, look): (Res<Clock>, Res<PlayerId>, Res<ShotLook>),
    solids: Solids,
    mut claims: MessageReader<Claimed>,
    mut verdicts: MessageReader<Verdict>,
    guns: Query<(&Id, &Pose, &Spec)>,
) {
    let own = claims.read().filter_map(|claimed| match claimed.claim {
        Claim::Shot { gun, from, dir, .. } => Some((gun, from, dir)),
        _ => None,
    });
    let others = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Fired { by, gun, from, dir } if by != *me => Some((gun, from, dir)),
        _ => None,
    });
    for (gun, from, dir) in own.chain(others) {
        let Some((_, &pose, spec)) = guns.iter().find(|(id, ..)| **id == gun) else {
            continue;
        };
        let end = from
            + dir
                * solids
                    .opaque_ray(from, dir * spec.range.0)
                    .map_or(spec.range.0, |wall| wall.distance);
        let flash = 10_f32.powf(spec.shot.volume.0 / 20.0);
        look.show_shot(&mut commands, (pose * spec.muzzle, end), [flash, 1.0], &clock);
    }
}

fn flash_guards_guns(
    mut commands: Commands,
    (clock, look): (Res<Clock>, Res<ShotLook>),
    mut verdicts: MessageReader<Verdict>,
    guards: Query<(&Id, &Acting, &Kind)>,
) {
    for verdict in verdicts.read() {
        if let Verdict::GuardFired { guard, to } = *verdict
            && let Some((_, acting, kind)) = guards.iter().find(|(id, ..)| **id == guard)
        {
            let muzzle = acting.gun * kind.muzzle;
            look.show_shot(&mut commands, (muzzle, to), [GUARDS_SCALE; 2], &clock);
            let across = (0..RAYS).map(|nth| {
                let turn = Quat::from_rotation_z(PI * f32::from(nth) / f32::from(RAYS));
                (muzzle * (Vec3::NEG_Z * RAY_SIZE.x), muzzle.rot * turn * Vec3::X)
            });
            let ahead = (muzzle * (Vec3::NEG_Z * RAY_SIZE.z / 2.0), muzzle.forward());
            for (centre, along) in across.chain([ahead]) {
                let ray = look.blob(&look.blaze, centre, along, RAY_SIZE);
                commands.spawn((ray, Until(clock.time + FLASH_SECONDS)));
            }
        }
    }
}

fn clear_flashes(mut commands: Commands, clock: Res<Clock>, flashes: Query<(Entity, &Until)>) {
    for (flash, _) in flashes.iter().filter(|(_, until)| until.0 <= clock.time) {
        commands.entity(flash).despawn();
    }
}

fn mark_walls(
    mut commands: Commands,
    (look, level): (Res<ShotLook>, Res<LevelRules>),
    mut verdicts: MessageReader<Verdict>,
    solids: Solids,
    guards: Query<(&Id, &Acting)>,
    mut holes: Local<VecDeque<Entity>>,
) {
    for verdict in verdicts.read() {
        let struck = match *verdict {
            Verdict::Impact { pos, normal } => Some((pos, normal)),
            Verdict::GuardFired { guard, to } => {
                guards.iter().find(|(id, _)| **id == guard).and_then(|(_, acting)| {
                    let near = (to - acting.gun.pos).normalize_or_zero() * HOLE_SIZE.x;
                    Some((to, solids.opaque_ray(to - near, 2.0 * near)?.normal))
                })
            }
            _ => None,
        };
        if let Some((pos, normal)) = struck {
            holes.push_front(commands.spawn(look.blob(&look.hole, pos, normal, HOLE_SIZE)).id());
        }
    }
    let kept = if level.is_changed() { 0 } else { holes.len().min(MOST_HOLES) };
    for oldest in holes.drain(kept..) {
        commands.entity(oldest).despawn();
    }
}
