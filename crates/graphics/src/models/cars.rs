//! The traffic's cars.

use bevy::prelude::*;
use parapet_city::Traffic;
use parapet_core::time::Clock;

use crate::{
    assets::{model, shown_if},
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

const MODELS: [&str; 5] = ["car", "van", "car", "taxi", "car"];
/// Seconds that the traffic may be behind and still be shown. For a late joiner it hurries.
const MOST_LAG: f64 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_cars, drive_cars).chain().in_set(Draw));
}

#[derive(Component)]
#[require(ManualTransform)]
struct CarModel(usize);

fn spawn_cars(
    mut commands: Commands,
    server: Res<AssetServer>,
    traffic: Single<(Entity, &Traffic), Added<Traffic>>,
) {
    let (entity, traffic) = *traffic;
    for (nth, name) in (0..traffic.cars(0.0).count()).zip(MODELS.iter().cycle()) {
        commands.spawn((
            VisualOf(entity),
            CarModel(nth),
            model(&server, &format!("models/{name}.glb"), 0),
        ));
    }
}

fn drive_cars(
    clock: Res<Clock>,
    traffic: Single<&Traffic>,
    mut cars: Query<(&CarModel, &mut Transform, &mut Visibility)>,
) {
    let poses: Vec<_> = traffic.cars(clock.level_time).collect();
    for (&CarModel(nth), mut transform, mut visibility) in &mut cars {
        visibility.set_if_neq(shown_if(!traffic.is_behind(clock.level_time - MOST_LAG)));
        transform.set_if_neq(poses.get(nth).copied().unwrap_or_default().into());
    }
}
