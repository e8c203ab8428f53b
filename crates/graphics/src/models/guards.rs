//! Guards and drones, their guns, and the lamps that show their state.

use bevy::prelude::*;
use parapet_core::{
    avatar::Skeleton,
    damage::{Health, Shield},
    guard::{Activity, Alert, Guard},
    math::Pose,
    time::Clock,
};
use parapet_guards::{GuardAnimator, GuardKind, Ragdoll};

use super::humanoid::{Humanoid, pose_humanoids};
use crate::{
    assets::{ModelMeshes, ModelNodes, model, shown_if, unlit},
    culling::{AimViewCone, ViewCone},
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

const ROTOR_TURNS_A_SECOND: f64 = 9.3;
/// Metres, round a guard and its gun.
const RADIUS: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<AlertMaterials>().add_systems(
        PostUpdate,
        (
            (spawn_guards, find_lamps, light_lamps, seat_magazines),
            (
                cull.after(AimViewCone).before(pose_humanoids),
                hold_guns,
                hold_shields,
                animate_drones,
            )
                .chain(),
        )
            .in_set(Draw),
    );
}

pub fn colour_of(alert: Alert) -> Color {
    match alert {
        Alert::Calm => Color::srgb(0.15, 0.75, 1.0),
        Alert::Wary => Color::srgb(0.7, 0.4, 1.0),
        Alert::Suspicious => Color::srgb(1.0, 0.85, 0.1),
        Alert::Searching => Color::srgb(1.0, 0.45, 0.03),
        Alert::Fighting | Alert::Held => Color::srgb(1.0, 0.05, 0.08),
        Alert::Dead => Color::srgb(0.06, 0.07, 0.08),
        Alert::Unconscious => Color::srgb(0.08, 0.25, 0.35),
    }
}

#[derive(Resource)]
pub struct AlertMaterials {
    by_alert: [Handle<StandardMaterial>; Alert::ALL.len()],
    /// The glint that warns of a shot.
    aiming: Handle<StandardMaterial>,
}

impl AlertMaterials {
    pub fn of(&self, alert: Alert) -> MeshMaterial3d<StandardMaterial> {
        MeshMaterial3d(self.by_alert[alert as usize].clone())
    }
}

impl FromWorld for AlertMaterials {
    fn from_world(world: &mut World) -> Self {
        let mut lamp = |colour| world.add_asset(unlit(colour));
        Self {
            by_alert: Alert::ALL.map(|alert| lamp(colour_of(alert))),
            aiming: lamp(Color::srgb(1.0, 0.85, 0.85)),
        }
    }
}

#[derive(Component)]
struct GuardModel;

#[derive(Component)]
#[require(ManualTransform)]
struct HeldGun;

#[derive(Component)]
#[require(ManualTransform)]
struct HeldShield;

/// A mesh that shows this guard's state.
#[derive(Component)]
struct AlertLamp(Entity);

fn spawn_guards(
    mut commands: Commands,
    server: Res<AssetServer>,
    guards: Query<(Entity, &GuardKind), Added<GuardKind>>,
) {
    for (guard, kind) in &guards {
        let mut body =
            commands.spawn((VisualOf(guard), GuardModel, model(&server, &kind.model, 0)));
        if let Some((_, gun)) = kind.gun() {
            body.insert(Humanoid);
            commands.spawn((VisualOf(guard), HeldGun, model(&server, gun, 0)));
        }
        if let Some(shield) = &kind.shield {
            commands.spawn((VisualOf(guard), HeldShield, model(&server, &shield.model, 0)));
        }
    }
}

fn find_lamps(
    mut commands: Commands,
    model_meshes: ModelMeshes,
    bodies: Query<(Entity, &VisualOf), (With<GuardModel>, Added<ModelNodes>)>,
) {
    for (body, guard) in &bodies {
        for (mesh, _) in model_meshes.of(body).filter(|(_, material)| *material == "lamp") {
            commands.entity(mesh).insert(AlertLamp(**guard));
        }
    }
}

fn light_lamps(
    lamps: Res<AlertMaterials>,
    guards: Query<(&Guard, &Health)>,
    mut meshes: Query<(&AlertLamp, &mut MeshMaterial3d<StandardMaterial>)>,
) {
    for (AlertLamp(guard), mut material) in &mut meshes {
        material.set_if_neq(match guards.get(*guard) {
            Ok((_, health)) if health.current <= 0.0 => lamps.of(Alert::Dead),
            Ok((guard, _)) if guard.activity == Activity::Offline => lamps.of(Alert::Dead),
            Ok((guard, _)) if guard.activity == Activity::Aiming => {
                MeshMaterial3d(lamps.aiming.clone())
            }
            Ok((guard, _)) => lamps.of(guard.alert),
            Err(_) => continue,
        });
    }
}

fn cull(
    cone: Res<ViewCone>,
    guards: Query<AnyOf<(&Skeleton, &Pose)>>,
    mut bodies: Query<(&VisualOf, &mut Visibility), With<GuardModel>>,
) {
    for (guard, mut visibility) in &mut bodies {
        if let Ok((Some(Skeleton { pelvis: middle, .. }), _) | (_, Some(middle))) =
            guards.get(**guard)
        {
            visibility.set_if_neq(shown_if(cone.sees_or_shades(middle.pos, RADIUS)));
        }
    }
}

fn hold_guns(
    cone: Res<ViewCone>,
    guards: Query<(&Guard, &GuardAnimator, Option<&Ragdoll>)>,
    mut guns: Query<(&VisualOf, &mut Transform, &mut Visibility), With<HeldGun>>,
) {
    for (guard, mut transform, mut visibility) in &mut guns {
        if let Ok((state, animator, body)) = guards.get(**guard) {
            // By then a real one lies in its place.
            let is_dropped = state.is_disarmed || body.is_some_and(|it| it.has_rested);
            let is_shown = !is_dropped && cone.sees_or_shades(animator.gun.pos, RADIUS);
            visibility.set_if_neq(shown_if(is_shown));
            if is_shown {
                transform.set_if_neq(animator.gun.into());
            }
        }
    }
}

fn hold_shields(
    guards: Query<&Shield>,
    mut shields: Query<(&VisualOf, &mut Transform), With<HeldShield>>,
) {
    for (guard, mut transform) in &mut shields {
        guards.get(**guard).iter().for_each(|it| _ = transform.set_if_neq(it.pose.into()));
    }
}

fn seat_magazines(
    mut commands: Commands,
    server: Res<AssetServer>,
    guns: Query<(&VisualOf, &ModelNodes), (With<HeldGun>, Added<ModelNodes>)>,
    kinds: Query<&GuardKind>,
) {
    for (guard, nodes) in &guns {
        if let (Some((_, gun)), Some(seat)) =
            (kinds.get(**guard).ok().and_then(|it| it.gun()), nodes.entity("well_seat"))
        {
            commands.spawn((model(&server, gun, 1), ChildOf(seat)));
        }
    }
}

fn animate_drones(
    clock: Res<Clock>,
    drawn: Query<(&VisualOf, &ModelNodes), (With<GuardModel>, Without<Humanoid>)>,
    drones: Query<(&GuardAnimator, &Pose), Without<Ragdoll>>,
    mut transforms: Query<&mut Transform>,
) {
    let angle = (clock.time * ROTOR_TURNS_A_SECOND).fract() as f32 * std::f32::consts::TAU;
    for (drone, nodes) in &drawn {
        let Ok((animator, &pose)) = drones.get(**drone) else {
            continue;
        };
        nodes.place("turret", animator.gun.within(pose).into(), &mut transforms);
        for (rotor, way) in
            [("rotor_1", 1.0), ("rotor_2", -1.0), ("rotor_3", 1.0), ("rotor_4", -1.0)]
        {
            nodes.displace(
                rotor,
                Transform::from_rotation(Quat::from_rotation_y(way * angle)),
                &mut transforms,
            );
        }
    }
}
