//! The traffic's cars.

use std::ops::Range;

use bevy::prelude::*;
use parapet_city::Traffic;
use parapet_core::{level::Loading, time::Clock};

use crate::{
    assets::{model, shown_if},
    culling::{AimViewCone, ViewCone},
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

const MODELS: [&str; 5] = ["car", "van", "car", "taxi", "car"];
/// Seconds that the traffic may be behind and still be shown. For a late joiner it hurries.
const MOST_LAG: f64 = 1.0;
/// Metres, round any of them.
const RADIUS: f32 = 5.0;
/// That are spawned, as a level loads. All at once would be a long frame.
const MOST_IN_FRAME: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_cars, drive_cars.after(AimViewCone)).chain().in_set(Draw));
}

#[derive(Component)]
#[require(ManualTransform)]
struct CarModel(usize);

fn spawn_cars(
    mut commands: Commands,
    server: Res<AssetServer>,
    traffic: Single<(Entity, Ref<Traffic>)>,
    (mut loading, mut to_spawn): (ResMut<Loading>, Local<Range<usize>>),
) {
    let (entity, traffic) = &*traffic;
    if traffic.is_added() {
        *to_spawn = 0..traffic.cars(0.0).count();
    }
    for nth in to_spawn.by_ref().take(MOST_IN_FRAME) {
        loading.wait();
        let name = MODELS[nth % MODELS.len()];
        commands.spawn((
            VisualOf(*entity),
            CarModel(nth),
            model(&server, &format!("models/{name}.glb"), 0),
        ));
    }
}

fn drive_cars(
    (clock, cone): (Res<Clock>, Res<ViewCone>),
    traffic: Single<&Traffic>,
    mut cars: Query<(&CarModel, &mut Transform, &mut Visibility)>,
) {
    let poses: Vec<_> = traffic.cars(clock.level_time).collect();
    let is_on_time = !traffic.is_behind(clock.level_time - MOST_LAG);
    for (&CarModel(nth), mut transform, mut visibility) in &mut cars {
        let seen = poses.get(nth).filter(|it| is_on_time && cone.sees_or_shades(it.pos, RADIUS));
        visibility.set_if_neq(shown_if(seen.is_some()));
        if let Some(&pose) = seen {
            transform.set_if_neq(pose.into());
        }
    }
}
