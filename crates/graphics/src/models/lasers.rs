//! A marksman's laser, which shows where it is looking and brightens before a shot.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    damage::Health,
    guard::{Activity, Guard},
    physics::Solids,
};
use parapet_guards::{GuardAnimator, GuardKind};

use super::stretch::stretched;
use crate::{
    assets::shown_if,
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

/// Metres across up close, and radians from far off.
const WIDTH: (f32, f32) = (0.006, 0.0018);
const WIDER_WHEN_AIMING: f32 = 2.0;
/// Metres. It ends on a player that it passes this near, and not inside their eyes.
const BODY_RADIUS: f32 = 0.55;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_lasers, aim_lasers).in_set(Draw));
}

/// Cones widen it either way from where it passes the viewer, so that it is never under a pixel.
#[derive(Component)]
#[require(ManualTransform, NotShadowCaster)]
enum Laser {
    Core,
    ToMuzzle,
    ToEnd,
}

fn spawn_lasers(
    mut commands: Commands,
    server: Res<AssetServer>,
    guards: Query<(Entity, &GuardKind), Added<GuardKind>>,
) {
    for (guard, _) in guards.iter().filter(|(_, kind)| kind.weapon.has_laser) {
        let base_color = Color::srgba(1.0, 0.02, 0.08, 0.7);
        let light =
            StandardMaterial { base_color, unlit: true, alpha_mode: AlphaMode::Blend, ..default() };
        let light = MeshMaterial3d(server.add(light));
        let rod = server.add(Cylinder::new(0.5, 1.0).mesh().resolution(6).build());
        let cone = server.add(Cone::new(0.5, 1.0).mesh().resolution(6).build());
        for (part, mesh) in [(Laser::Core, &rod), (Laser::ToMuzzle, &cone), (Laser::ToEnd, &cone)] {
            let look = (Mesh3d(mesh.clone()), light.clone(), Visibility::Hidden);
            commands.spawn((VisualOf(guard), part, look));
        }
    }
}

fn aim_lasers(
    solids: Solids,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    guards: Query<(&Guard, &GuardKind, &GuardAnimator, &Health)>,
    mut lasers: Query<(&VisualOf, &Laser, &mut Transform, &mut Visibility)>,
) {
    for (subject, part, mut transform, mut visibility) in &mut lasers {
        let Ok((guard, kind, animator, health)) = guards.get(**subject) else {
            continue;
        };
        let is_raised = !guard.is_ducking
            && !guard.is_disarmed
            && guard.alert.is_active()
            && guard.activity != Activity::Reloading;
        visibility.set_if_neq(shown_if(is_raised && !health.is_down()));
        let (muzzle, range, eyes) =
            (animator.gun * kind.muzzle, kind.sight_range(), viewer.head.pos);
        let length = solids
            .opaque_ray(muzzle.pos, muzzle.forward() * range)
            .map_or(range, |wall| wall.distance);
        let mut end = muzzle.pos + muzzle.forward() * length;
        let mut nearest = Segment3d::new(muzzle.pos, end).closest_point(eyes);
        let depth_squared = BODY_RADIUS.powi(2) - nearest.distance_squared(eyes);
        if depth_squared > 0.0 {
            nearest = nearest.move_towards(muzzle.pos, depth_squared.sqrt());
            end = nearest;
        }
        let keenness = if guard.activity == Activity::Aiming { WIDER_WHEN_AIMING } else { 1.0 };
        let width_at = |point: Vec3| WIDTH.0.max(WIDTH.1 * point.distance(eyes)) * keenness;
        let (base, tip, width) = match part {
            Laser::Core => (muzzle.pos, end, width_at(nearest)),
            Laser::ToMuzzle => (muzzle.pos, nearest, width_at(muzzle.pos)),
            Laser::ToEnd => (end, nearest, width_at(end)),
        };
        *transform = stretched(base, tip, width);
    }
}
