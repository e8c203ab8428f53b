//! An avatar comes through packing whole.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, BodySize, DrawnHand, FingerPose, Mass, Mode, Moves, Rope, Socket},
    id::Id,
    math::{Pose, Side, Sided},
};

use super::PackedAvatar;

/// It names every field, so that a new one must be given a value here.
fn with_no_usual_value() -> Avatar {
    let pose = |x: f32| Pose::new(Vec3::new(x, 21.5, -3.0), Quat::from_rotation_y(x / 20.0));
    let hand = |x, socket, fingers, trigger| DrawnHand {
        pose: pose(x),
        holding: Some((Id(70_000), socket)),
        fingers,
        trigger,
    };
    Avatar {
        feet: Vec3::new(10.0, 20.0, -3.0),
        heading: 1.0,
        head: pose(10.1),
        hands: Sided {
            left: hand(9.7, Socket::Foregrip, FingerPose::LongMagazine, 0.4),
            right: hand(10.4, Socket::Hold, FingerPose::Fist, 0.8),
        },
        moves: Moves {
            mode: Mode::Down,
            mass: Mass::Heavy,
            rope: Some(Rope {
                hand: Side::Right,
                node: Vec3::ONE,
                partner: Some(Id(2)),
                length: 9.0,
                slack: 0.5,
            }),
            wings: Some(Quat::from_rotation_x(0.5)),
            wall: Some(Vec3::X),
            is_sneaking: true,
            is_riding: true,
            cloak: 1.0,
            speed: 8.0,
            step_phase: 0.6,
            step_time: 0.4,
        },
        build: BodySize { eye_height: 1.5, arm_scale: 1.1 },
    }
}

#[test]
fn every_field_arrives() {
    let sent = with_no_usual_value();
    let [sent, arrived] =
        [sent, PackedAvatar::new(sent).get().unwrap()].map(|it| format!("{it:#?}"));
    assert_eq!(sent.lines().count(), arrived.lines().count());
    let number = |line: &str| line.rsplit(' ').next()?.trim_end_matches(',').parse::<f32>().ok();
    for (sent, arrived) in sent.lines().zip(arrived.lines()) {
        let is_near = number(sent).zip(number(arrived)).is_some_and(|(a, b)| (a - b).abs() < 0.01);
        assert!(is_near || sent == arrived, "{sent} arrived as {arrived}");
    }
}

#[test]
fn one_that_carries_anything_besides_is_refused() {
    let good = PackedAvatar::new(with_no_usual_value());
    let padded = PackedAvatar { bytes: [&good.bytes[..], &[0]].concat(), ..good.clone() };
    let overfull = PackedAvatar { choices: good.choices + (153_600 << 20), ..good.clone() };
    assert_eq!([good, padded, overfull].map(|it| it.get().is_some()), [true, false, false]);
}

#[test]
fn a_blend_goes_the_short_way_round() {
    let [mut from, mut to] = [with_no_usual_value(); 2];
    (from.heading, to.heading, from.moves.step_phase, to.moves.step_phase) = (3.0, -3.0, 0.9, 0.3);
    let between = from.lerp(to, 0.5);
    assert!(between.heading.cos() < -0.999 && (between.moves.step_phase - 0.1).abs() < 1e-4);
}
