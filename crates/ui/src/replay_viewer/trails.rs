//! Draws where the player has been, and what they and the guards were sensing.

use std::f32::consts::FRAC_PI_2;

use bevy::{color::palettes::css, prelude::*};
use parapet_core::{avatar::Avatar, guard::Guard};
use parapet_graphics::colour_of;
use parapet_guards::{GuardKind, Ragdoll};
use parapet_replay::{Keyframe, Playback, Timeline};

use super::keys::ReplayViewer;

pub const LEGEND: &str = "origin black, body blue, head orange, hands teal and green, velocity red arrows,\n\
                          probes purple, noises pink rings, impacts crosses, sight lines from the guards";
const SECONDS: f64 = 4.0;
/// Seconds of movement that a velocity's arrow is as long as, and keyframes between two arrows.
const ARROW: (f32, usize) = (0.15, 5);
/// Metres of a sight line when a guard attends to nothing.
const GLANCE: f32 = 4.0;
const OFF_FLOOR: Vec3 = Vec3::new(0.0, 0.03, 0.0);

pub fn draw_trails(
    mut gizmos: Gizmos,
    (playback, options, timeline): (Res<Playback>, Res<ReplayViewer>, Res<Timeline>),
    guards: Query<(&Guard, &GuardKind), Without<Ragdoll>>,
) {
    if !options.has_trails {
        return;
    }
    let recent: Vec<_> = timeline.before(playback.time, SECONDS).collect();
    let trails: [(fn(&Keyframe, &Avatar) -> Vec3, _); 5] = [
        (|keyframe, _| keyframe.origin.pos + OFF_FLOOR, css::BLACK),
        (|_, player| player.feet + 2.0 * OFF_FLOOR, css::BLUE),
        (|_, player| player.head.pos, css::DARK_ORANGE),
        (|_, player| player.hands.left.pose.pos, css::TEAL),
        (|_, player| player.hands.right.pose.pos, css::LIMEGREEN),
    ];
    for (point, colour) in trails {
        gizmos.linestrip(recent.iter().map(|(keyframe, player)| point(keyframe, player)), colour);
    }
    for (keyframe, player) in
        recent.iter().rev().step_by(ARROW.1).filter(|it| it.0.velocity != Vec3::ZERO)
    {
        gizmos.arrow(player.harness(), player.harness() + keyframe.velocity * ARROW.0, css::RED);
    }
    for (keyframe, _) in &recent {
        let freshness = 1.0 - ((playback.time - keyframe.time) / SECONDS) as f32;
        for &(pos, range) in &keyframe.noises {
            let level = Isometry3d::new(pos + OFF_FLOOR, Quat::from_rotation_x(FRAC_PI_2));
            gizmos.circle(level, range, css::DEEP_PINK.with_alpha(freshness)).resolution(64);
        }
        keyframe.impacts.iter().for_each(|&pos| gizmos.cross(pos, 0.15, css::RED));
    }
    for &[from, to] in recent.last().iter().flat_map(|(keyframe, _)| &keyframe.probes) {
        gizmos.line(from, to, css::PURPLE);
        gizmos.cross(to, 0.03, css::PURPLE);
    }
    for (guard, kind) in &guards {
        let eyes = kind.eyes(guard);
        gizmos.line(
            eyes.pos,
            guard.focus.unwrap_or(eyes * (Vec3::NEG_Z * GLANCE)),
            colour_of(guard.alert),
        );
    }
}
