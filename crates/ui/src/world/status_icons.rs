//! The icons that float over a guard who is not calm and a partner who is down. They differ in
//! shape, so that none depends on colour.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    avatar::{Avatar, NpcAvatar},
    courier::LocalPlayer,
    damage::{Health, Hull},
    guard::{Activity, Alert, Guard},
    id::Id,
};
use parapet_graphics::{
    AlertMaterials, Draw, ManualTransform, ModelMeshes, ModelNodes, VisualOf, model, shown_if,
};

use super::billboard::billboard;

const ABOVE_HEAD: f32 = 0.22;
const MODEL_HEIGHT: f32 = 0.3;
/// From the icon of its state, which stays up.
const RADIO_ASIDE: f32 = 0.33;
/// Of the icon for the faintest suspicion, against one for certainty.
const SMALLEST: f32 = 0.45;
const AIMING_SIZE: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_icons, colour_icons, float_icons).in_set(Draw));
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(ManualTransform)]
enum StatusIcon {
    Of(Alert),
    /// The warning of a shot, in place of the icon for a fight.
    Aiming,
    Radio,
    Down,
}

impl StatusIcon {
    /// None while it is not shown.
    fn size_over(self, guard: &Guard) -> Option<f32> {
        let (state, size) = match guard.alert {
            _ if guard.activity == Activity::Aiming => (Self::Aiming, AIMING_SIZE),
            // Suspicion shows as soon as it rises, while there is still time to hide.
            Alert::Calm | Alert::Wary if guard.suspicion > 0.0 && guard.focus.is_none() => {
                (Self::Of(Alert::Suspicious), guard.suspicion.min(SMALLEST))
            }
            Alert::Suspicious => (Self::Of(guard.alert), SMALLEST.lerp(1.3, guard.suspicion)),
            _ => (Self::Of(guard.alert), 1.0),
        };
        match self {
            Self::Radio => (guard.activity == Activity::Radioing).then_some(1.0),
            _ => (self == state).then_some(size),
        }
    }
}

fn spawn_icons(
    mut commands: Commands,
    server: Res<AssetServer>,
    guards: Query<Entity, Added<Guard>>,
    partners: Query<Entity, (Added<Avatar>, With<Id>, Without<LocalPlayer>)>,
) {
    let states = [
        (StatusIcon::Of(Alert::Suspicious), "suspicious"),
        (StatusIcon::Of(Alert::Searching), "searching"),
        (StatusIcon::Of(Alert::Fighting), "fighting"),
        (StatusIcon::Aiming, "aiming"),
        (StatusIcon::Radio, "radio"),
    ];
    let over_guards =
        guards.iter().flat_map(|guard| states.map(|(icon, name)| (guard, icon, name)));
    for (subject, icon, name) in
        over_guards.chain(partners.iter().map(|it| (it, StatusIcon::Down, "down")))
    {
        commands.spawn((
            VisualOf(subject),
            icon,
            Visibility::Hidden,
            model(&server, &format!("models/mark_{name}.glb"), 0),
        ));
    }
}

fn colour_icons(
    mut commands: Commands,
    lamps: Res<AlertMaterials>,
    model_meshes: ModelMeshes,
    icons: Query<(Entity, &StatusIcon), Added<ModelNodes>>,
) {
    for (entity, &icon) in &icons {
        let lamp = lamps.of(match icon {
            StatusIcon::Of(alert) => alert,
            StatusIcon::Aiming | StatusIcon::Radio => Alert::Fighting,
            StatusIcon::Down => Alert::Calm,
        });
        for (mesh, material) in model_meshes.of(entity) {
            commands
                .entity(mesh)
                .insert(NotShadowCaster)
                .insert_if(lamp.clone(), || material == "lamp");
        }
    }
}

fn float_icons(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    subjects: Query<(&Health, AnyOf<(&Guard, &Avatar)>, Option<&NpcAvatar>, Option<&Hull>)>,
    mut icons: Query<(&VisualOf, &StatusIcon, &mut Transform, &mut Visibility)>,
) {
    for (subject, &icon, mut transform, mut visibility) in &mut icons {
        let Ok((health, (guard, partner), npc, hull)) = subjects.get(**subject) else {
            continue;
        };
        let shown = match (partner, guard) {
            (Some(partner), _) if health.is_down() => {
                Some((partner.head.pos, 1.0 + health.revival))
            }
            (None, Some(guard)) if !health.is_down() => icon
                .size_over(guard)
                .map(|size| (npc.map_or(guard.pos, |it| it.avatar.head.pos), size)),
            _ => None,
        };
        visibility.set_if_neq(shown_if(shown.is_some()));
        if let Some((head, size)) = shown {
            *transform = billboard(head, size, viewer.head.pos);
            // Up as the viewer sees it, so that a drone overhead does not hide its own icon.
            let up = transform.up();
            let clearance = ABOVE_HEAD + hull.map_or(0.0, |it| up.xz().length() * it.0.x / 2.0);
            let aside = if icon == StatusIcon::Radio { RADIO_ASIDE } else { 0.0 };
            let offset = Vec3::new(aside, MODEL_HEIGHT / 2.0, 0.0);
            transform.translation = transform.transform_point(offset) + up * clearance;
        }
    }
}
