//! Items: their models, moving parts and counters.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    item::{GunParts, ItemKind},
    math::Pose,
};
use parapet_guns::{AmmoLevel, Casing, Counter, Rounds, Spec, Thing};

use crate::{
    assets::{ModelNodes, model, shown_if},
    schedule::Draw,
    text3d::Text3d,
    visual::VisualOf,
};

const TRIGGER_DEGREES: f32 = -18.0;
const SELECTOR_DEGREES: f32 = 90.0;
const COUNTER_HEIGHT: f32 = 0.015;
/// Metres beyond which it is under a pixel high.
const COUNTER_RANGE: f32 = 12.0;
const NORMAL: Color = Color::srgb(0.55, 0.95, 1.0);
const LOW: Color = Color::srgb(1.0, 0.75, 0.1);
const EMPTY: Color = Color::srgb(1.0, 0.15, 0.1);

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (spawn_models, move_parts, (fit_counters, count_rounds).chain()).in_set(Draw),
    );
}

fn spawn_models(
    mut commands: Commands,
    server: Res<AssetServer>,
    items: Query<(Entity, &ItemKind, (Option<&Spec>, Option<&Thing>), &Pose), Added<ItemKind>>,
    casings: Query<(Entity, &Pose), Added<Casing>>,
) {
    for (item, kind, (spec, thing), &pose) in &items {
        let model = match (kind, spec) {
            (ItemKind::Gun(_), Some(spec)) => model(&server, &spec.model, 0),
            (ItemKind::Magazine(_), Some(spec)) => model(&server, &spec.model, 1),
            _ => model(&server, thing.map_or("models/round.glb", |it| &it.model), 0),
        };
        commands.spawn((VisualOf(item), model, Transform::from(pose)));
    }
    for (casing, &pose) in &casings {
        commands.spawn((
            VisualOf(casing),
            model(&server, "models/casing.glb", 0),
            Transform::from(pose),
        ));
    }
}

fn move_parts(
    drawn: Query<(&VisualOf, &ModelNodes)>,
    items: Query<(&Spec, &Rounds, Option<&GunParts>)>,
    mut transforms: Query<&mut Transform>,
    mut visibilities: Query<&mut Visibility>,
) {
    for (subject, nodes) in &drawn {
        let Ok((spec, rounds, parts)) = items.get(**subject) else {
            continue;
        };
        if let Some(mut top_round) =
            nodes.entity("top_round").and_then(|node| visibilities.get_mut(node).ok())
        {
            top_round.set_if_neq(shown_if(**rounds > 0));
        }
        let Some(parts) = parts else {
            continue;
        };
        let back = |metres: f32| Transform::from_xyz(0.0, 0.0, metres);
        let swung =
            |degrees: f32| Transform::from_rotation(Quat::from_rotation_x(degrees.to_radians()));
        nodes.displace("slide", back(parts.slide * spec.slide_travel.0), &mut transforms);
        nodes.displace("charger", back(parts.handle * spec.handle_travel.0), &mut transforms);
        nodes.displace("trigger", swung(parts.trigger * TRIGGER_DEGREES), &mut transforms);
        nodes.displace("selector", swung(parts.selector * SELECTOR_DEGREES), &mut transforms);
    }
}

#[derive(Component)]
struct CounterOf(Entity);

fn fit_counters(mut commands: Commands, drawn: Query<(&VisualOf, &ModelNodes), Added<ModelNodes>>) {
    for (subject, nodes) in &drawn {
        if let Some(screen) = nodes.entity("counter") {
            let text3d = Text3d { text: String::new(), height: COUNTER_HEIGHT, colour: NORMAL };
            commands.spawn((
                CounterOf(**subject),
                text3d,
                ChildOf(screen),
                Transform::from_xyz(0.0, 0.0, 0.0003),
            ));
        }
    }
}

fn count_rounds(
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut counters: Query<(&CounterOf, &mut Text3d, &mut Visibility)>,
    guns: Query<(&Counter, &Pose)>,
) {
    for (CounterOf(gun), mut text3d, mut visibility) in &mut counters {
        let near =
            guns.get(*gun).ok().filter(|it| it.1.pos.distance(viewer.head.pos) < COUNTER_RANGE);
        visibility.set_if_neq(shown_if(near.is_some()));
        let Some((counter, _)) = near else {
            continue;
        };
        let colour = match counter.level {
            AmmoLevel::Normal => NORMAL,
            AmmoLevel::Low => LOW,
            AmmoLevel::Empty => EMPTY,
        };
        text3d.set_if_neq(Text3d {
            text: format!("{:02}", counter.rounds),
            height: COUNTER_HEIGHT,
            colour,
        });
    }
}
