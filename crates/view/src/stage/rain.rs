//! Streaks of rain round the viewer, wherever there is no roof above.

use bevy::prelude::*;
use parapet_city::Weather;
use parapet_core::{Avatar, Clock, LocalPlayer, Solids};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::Draw;

const STREAKS: u32 = 500;
/// Metres of air that are filled. The rain repeats beyond, so it stays put as the viewer moves.
const VOLUME: Vec3 = Vec3::new(22.0, 16.0, 22.0);
const VELOCITY: Vec3 = Vec3::new(1.2, -13.0, 0.5);
/// Seconds of a drop's fall that its streak shows, and that must have been in the open.
const STREAK: f32 = 0.045;
const SHELTER: f32 = 8.0;
/// Metres from the eyes within which a streak would be in the way.
const NEAREST: f32 = 1.2;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        draw_rain.run_if(resource_equals(Weather::RainyNight)).in_set(Draw),
    );
}

fn draw_rain(
    mut gizmos: Gizmos,
    clock: Res<Clock>,
    solids: Solids,
    viewer: Single<&Avatar, With<LocalPlayer>>,
) {
    let (eyes, mut drops) = (viewer.head.pos, SmallRng::seed_from_u64(0));
    let fallen = (VELOCITY.as_dvec3() * clock.time).rem_euclid(VOLUME.as_dvec3()).as_vec3();
    let colour = Color::srgba(0.65, 0.8, 1.0, 0.3);
    for _ in 0..STREAKS {
        let off = (Vec3::from_array(drops.random()) * VOLUME + fallen - eyes).rem_euclid(VOLUME)
            - VOLUME / 2.0;
        if off.xz().length() > NEAREST && solids.ray(eyes + off, -VELOCITY * SHELTER).is_none() {
            gizmos.line_gradient(
                eyes + off,
                eyes + off - VELOCITY * STREAK,
                colour,
                colour.with_alpha(0.0),
            );
        }
    }
}
