//! The light of the guards' torches that are nearest to the viewer. It casts no shadows, so each
//! is cut short where it meets a wall.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    light::{LightTuning, Torch},
    physics::Solids,
};

use super::{
    daylight::{CurrentDaylight, colour},
    lamps::intensity_for,
    material::SceneryMaterial,
    scenery::LevelScenery,
};
use crate::{assets::shown_if, schedule::Draw};

const MOST_DRAWN: usize = 6;
const COLOUR: Vec3 = Vec3::new(0.9, 1.0, 1.1);
/// Metres beyond a wall at which its light ends.
const OVERSHOOT: f32 = 1.0;
/// A torch on another floor is seldom seen, so height counts for this much more.
const NEARNESS: Vec3 = Vec3::new(1.0, 4.0, 1.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn_batch([(SpotLight::default(), Visibility::Hidden); MOST_DRAWN]);
    })
    .add_systems(PostUpdate, (aim_torches, tell_scenery).chain().in_set(Draw));
}

fn aim_torches(
    (tuning, solids, torches): (Res<LightTuning>, Solids, Query<&Torch>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mut lights: Query<(&mut SpotLight, &mut Transform, &mut Visibility)>,
) {
    let (tuning, mut lit) =
        (&tuning.torch, Vec::from_iter(torches.iter().filter(|it| it.is_lit())));
    let distance = |torch: &Torch| ((torch.pose.pos - viewer.head.pos) * NEARNESS).length();
    lit.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let (edge, mut lit) = (tuning.cone.radians() / 2.0, lit.into_iter());
    for (mut light, mut transform, mut visibility) in &mut lights {
        let torch = lit.next();
        visibility.set_if_neq(shown_if(torch.is_some()));
        let Some(&Torch { pose, .. }) = torch else {
            continue;
        };
        // The middle of three, so that a post does not put it out and a doorway does not let it by.
        let mut reaches = [-0.5, 0.0, 0.5].map(|side| {
            let way = Quat::from_rotation_y(side * edge) * pose.forward() * tuning.range.0;
            solids.opaque_ray(pose.pos, way).map_or(f32::MAX, |it| it.distance + OVERSHOOT)
        });
        reaches.sort_by(f32::total_cmp);
        *transform = pose.into();
        *light = SpotLight {
            color: colour(COLOUR * tuning.brightness.0),
            intensity: intensity_for(tuning.range.0),
            range: reaches[1].min(tuning.range.0),
            inner_angle: edge.cos().midpoint(1.0).acos(),
            outer_angle: edge,
            ..default()
        };
    }
}

/// By day, with no torch lit, its shader need not look for lights at all.
fn tell_scenery(
    (tuning, daylight, scenery): (Res<LightTuning>, CurrentDaylight, If<Res<LevelScenery>>),
    torches: Query<&Torch>,
    mut materials: ResMut<Assets<SceneryMaterial>>,
) {
    let has_lights = f32::from(daylight.is_dark || torches.iter().any(Torch::is_lit));
    let torch = (COLOUR * tuning.torch.brightness.0).extend(tuning.torch.range.0);
    if materials
        .get(&scenery.material)
        .is_some_and(|it| (it.has_lights, it.torch) != (has_lights, torch))
        && let Some(mut material) = materials.get_mut(&scenery.material)
    {
        (material.has_lights, material.torch) = (has_lights, torch);
    }
}
