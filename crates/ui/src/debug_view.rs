//! Shows what guards can see, where they are going, the noises that they might hear, and the
//! traffic's exits.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use parapet_city::Traffic;
use parapet_core::{
    authority::Verdict,
    guard::{Guard, NoiseKind},
    physics::Solids,
    time::Clock,
};
use parapet_graphics::{Draw, ViewOptions, colour_of};
use parapet_guards::{GuardKind, NavPath, Ragdoll};

const NOISE_SECONDS: f64 = 1.0;
const RAYS: u8 = 32;
/// In metres.
const EXIT_MARK: f32 = 7.0;
const OFF_FLOOR: Vec3 = Vec3::new(0.0, 0.06, 0.0);

pub fn plugin(app: &mut App) {
    let is_shown = |view: Res<ViewOptions>| view.debug_view;
    app.add_systems(
        PostUpdate,
        (toggle, (draw_guards, draw_noises, draw_exits).run_if(is_shown)).chain().in_set(Draw),
    );
}

fn toggle(keys: Res<ButtonInput<KeyCode>>, mut view: ResMut<ViewOptions>) {
    if keys.just_pressed(KeyCode::F3) {
        view.debug_view ^= true;
    }
}

/// Only the authority knows a path, so those show in solo play alone.
fn draw_guards(
    mut gizmos: Gizmos,
    solids: Solids,
    guards: Query<(&Guard, &GuardKind, Option<&NavPath>), Without<Ragdoll>>,
) {
    for (guard, kind, path) in &guards {
        let (eyes, colour, half) =
            (kind.eyes(guard), colour_of(guard.alert), kind.sight.cone.radians() / 2.0);
        let reach = |turn: Quat| {
            let (way, range) = (eyes.rot * turn * Vec3::NEG_Z, kind.sight_range());
            eyes.pos
                + way * solids.opaque_ray(eyes.pos, way * range).map_or(range, |wall| wall.distance)
        };
        let shares = || (0..=RAYS).map(|nth| f32::from(nth) / f32::from(RAYS));
        let fan = shares().map(|share| reach(Quat::from_rotation_y(half * (2.0 * share - 1.0))));
        gizmos.lineloop([eyes.pos].into_iter().chain(fan), colour);
        let rim = shares().map(|share| {
            eyes * (Quat::from_rotation_z(TAU * share) * Quat::from_rotation_y(half) * Vec3::NEG_Z)
        });
        gizmos.linestrip(rim, colour);
        if let Some(focus) = guard.focus {
            gizmos.arrow(eyes.pos, focus, colour).with_tip_length(0.4);
        }
        let corners = path.into_iter().flat_map(|path| path.iter().copied());
        gizmos.linestrip(
            [guard.pos].into_iter().chain(corners).map(|it| it + OFF_FLOOR),
            Color::srgb(0.0, 0.6, 0.15),
        );
    }
}

fn draw_noises(
    mut gizmos: Gizmos,
    clock: Res<Clock>,
    mut verdicts: MessageReader<Verdict>,
    mut recent: Local<Vec<(f64, NoiseKind, Vec3, f32)>>,
) {
    recent.retain(|(then, ..)| clock.time - then < NOISE_SECONDS);
    for verdict in verdicts.read() {
        if let Verdict::Noise { kind, pos, range } = *verdict {
            recent.push((clock.time, kind, pos, range));
        }
    }
    for &(then, kind, pos, range) in &*recent {
        let colour = if kind == NoiseKind::Step {
            Color::srgb(0.45, 0.1, 0.9)
        } else {
            Color::srgb(0.95, 0.1, 0.65)
        };
        let level = Isometry3d::new(pos + OFF_FLOOR, Quat::from_rotation_x(FRAC_PI_2));
        let faded = colour.with_alpha(1.0 - ((clock.time - then) / NOISE_SECONDS) as f32);
        gizmos.circle(level, range, faded).resolution(64);
    }
}

/// An exit is closed while its lane is full, and against a one-way street.
fn draw_exits(mut gizmos: Gizmos, traffic: Single<&Traffic>) {
    let roads = &traffic.roads;
    for (nth, lane) in roads.lanes.iter().enumerate() {
        let (start, way) = (lane.start + Vec3::Y, lane.way());
        if traffic.has_room(nth) {
            gizmos.arrow(start, start + way * EXIT_MARK, Color::srgb(0.0, 0.9, 0.2));
        }
        let closed = [
            (!traffic.has_room(nth)).then_some(start),
            lane.is_one_way.then_some(lane.end + Vec3::Y),
        ];
        for at in closed.into_iter().flatten() {
            for arm in
                [Vec3::new(0.3, 0.0, 0.3), Vec3::new(0.3, 0.0, -0.3)].map(|arm| arm * EXIT_MARK)
            {
                gizmos.line(at - arm, at + arm, Color::srgb(1.0, 0.05, 0.05));
            }
        }
    }
}
