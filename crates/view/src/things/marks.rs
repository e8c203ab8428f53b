//! The signs that float over a guard who is not calm and a partner who is down. They differ in
//! shape, so that none depends on colour.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{Alert, Avatar, Guard, Health, Id, LocalPlayer, Marionette};

use super::{PlacesItself, Shows, guards::Lamps};
use crate::{
    Draw,
    assets::{Nodes, Surfaces, model, shown_if},
};

const ABOVE_HEAD: f32 = 0.22;
const MODEL_HEIGHT: f32 = 0.3;
/// Metres beyond which a mark grows, so that it never looks smaller.
const FULL_SIZE_AT: f32 = 11.0;
/// Of a mark for the faintest suspicion, against one for certainty.
const SMALLEST: f32 = 0.45;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_marks, colour_marks, float_marks).in_set(Draw));
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(PlacesItself)]
enum Mark {
    Of(Alert),
    Down,
}

fn spawn_marks(
    mut commands: Commands,
    server: Res<AssetServer>,
    guards: Query<Entity, Added<Guard>>,
    partners: Query<Entity, (Added<Avatar>, With<Id>, Without<LocalPlayer>)>,
) {
    let states = [
        (Alert::Suspicious, "suspicious"),
        (Alert::Searching, "searching"),
        (Alert::Fighting, "fighting"),
    ];
    let over_guards =
        guards.iter().flat_map(|guard| states.map(|(alert, name)| (guard, Mark::Of(alert), name)));
    for (subject, mark, name) in
        over_guards.chain(partners.iter().map(|it| (it, Mark::Down, "down")))
    {
        commands.spawn((
            Shows(subject),
            mark,
            Visibility::Hidden,
            model(&server, &format!("models/mark_{name}.glb"), 0),
        ));
    }
}

fn colour_marks(
    mut commands: Commands,
    lamps: Res<Lamps>,
    surfaces: Surfaces,
    marks: Query<(Entity, &Mark), Added<Nodes>>,
) {
    for (entity, &mark) in &marks {
        let lamp = lamps.of(if let Mark::Of(alert) = mark { alert } else { Alert::Calm });
        for (mesh, material) in surfaces.of(entity) {
            commands
                .entity(mesh)
                .insert(NotShadowCaster)
                .insert_if(lamp.clone(), || material == "lamp");
        }
    }
}

fn float_marks(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    subjects: Query<(&Health, AnyOf<(&Guard, &Avatar)>, Option<&Marionette>)>,
    mut marks: Query<(&Shows, &Mark, &mut Transform, &mut Visibility)>,
) {
    for (subject, &mark, mut transform, mut visibility) in &mut marks {
        let shown = subjects.get(**subject).ok().and_then(|(health, (guard, partner), figure)| {
            if let Some(partner) = partner {
                return health.is_down().then_some((partner.head.pos, 1.0 + health.revival));
            }
            let guard = guard.filter(|_| !health.is_down())?;
            // Suspicion shows from its first stirring, while there is still time to hide.
            let is_stirring =
                guard.alert == Alert::Calm && guard.suspicion > 0.0 && guard.focus.is_none();
            let alert = if is_stirring { Alert::Suspicious } else { guard.alert };
            let size = match guard.alert {
                Alert::Calm => SMALLEST * (guard.suspicion / SMALLEST).min(1.0),
                Alert::Suspicious => SMALLEST.lerp(1.3, guard.suspicion),
                _ => 1.0,
            };
            (mark == Mark::Of(alert))
                .then_some((figure.map_or(guard.pos, |it| it.avatar.head.pos), size))
        });
        visibility.set_if_neq(shown_if(shown.is_some()));
        if let Some((head, size)) = shown {
            *transform = floating(head + Vec3::Y * ABOVE_HEAD, size, viewer.head.pos);
            let rise = transform.scale.y * MODEL_HEIGHT / 2.0;
            transform.translation.y += rise;
        }
    }
}

/// Upright, facing the viewer, and large enough to read.
pub fn floating(at: Vec3, size: f32, viewer: Vec3) -> Transform {
    let scale = size * (at.distance(viewer) / FULL_SIZE_AT).max(1.0);
    Transform::from_translation(at).looking_to(at - viewer, Vec3::Y).with_scale(Vec3::splat(scale))
}
