//! Whatever its bytes, a report or a guard is refused or comes out as one that could be.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, BodySize, Rope},
    math::Side,
};

use super::{encoded, report_of};
use crate::{guards::PackedGuard, report::Report};

fn received(avatar: &Avatar) -> Option<Avatar> {
    let bytes = encoded(&Report::new(1.0, avatar, Vec::new()));
    postcard::from_bytes::<Report>(&bytes).unwrap().avatar()
}

/// At each place, every other byte, and a run of the lowest or the highest.
fn damaged(good: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..good.len()).flat_map(move |nth| {
        let patches = (0..=u8::MAX).map(|byte| vec![byte]).chain([vec![0; 4], vec![u8::MAX; 4]]);
        patches.map(move |patch| {
            let rest = good.get(nth + patch.len()..).unwrap_or_default();
            [&good[..nth], &patch, rest].concat()
        })
    })
}

#[test]
fn a_report_has_at_most_24_items() {
    assert_eq!([24, 25].map(|count| report_of(1.0, 0..count).avatar().is_some()), [true, false]);
}

#[test]
fn a_head_or_a_hand_is_within_12_metres_of_the_feet() {
    for limb in 0..3 {
        let is_taken = |metres| {
            let mut avatar = Avatar::default();
            let Avatar { head, hands, .. } = &mut avatar;
            [head, &mut hands.left.pose, &mut hands.right.pose][limb].pos.x = metres;
            received(&avatar).is_some()
        };
        assert_eq!([11.9, 12.1].map(is_taken), [true, false], "limb {limb}");
    }
}

#[test]
fn a_player_is_brought_within_200_kilometres_of_the_centre() {
    let mut avatar = Avatar { feet: Vec3::X * 200_005.0, ..default() };
    let Avatar { feet, head, hands, .. } = &mut avatar;
    let edge = feet.with_x(200_000.0);
    (head.pos, hands.left.pose.pos, hands.right.pose.pos) = (edge, edge, edge);
    assert!(received(&avatar).unwrap().feet.distance(edge) < 0.1);
}

#[test]
fn a_damaged_report_is_refused_or_is_of_a_possible_body() {
    let mut avatar = Avatar::default();
    let rope = Rope { hand: Side::Left, node: Vec3::Y, partner: None, length: 5.0, slack: 0.5 };
    (avatar.moves.rope, avatar.moves.wall) = (Some(rope), Some(Vec3::X));
    avatar.moves.wings = Some(Quat::IDENTITY);
    let good = encoded(&Report::new(1.0, &avatar, Vec::new()));
    let mut taken = 0;
    for bytes in damaged(&good) {
        let Some(avatar) = postcard::from_bytes(&bytes).ok().as_ref().and_then(Report::avatar)
        else {
            continue;
        };
        let Avatar { head, hands, moves, build, .. } = avatar;
        let is_possible = [head, hands.left.pose, hands.right.pose].iter().all(|it| it.is_valid())
            && BodySize::EYE_HEIGHTS.contains(&build.eye_height)
            && BodySize::ARM_SCALES.contains(&build.arm_scale)
            && moves.rope.is_none_or(|rope| rope.length >= 0.0 && rope.slack >= 0.0)
            && moves.wings.is_none_or(Quat::is_normalized)
            && moves.wall.is_none_or(Vec3::is_normalized);
        assert!(is_possible, "{avatar:?}");
        taken += 1;
    }
    assert!(taken > 1000, "{taken}");
}

#[test]
fn a_guard_in_a_state_that_does_not_exist_is_refused() {
    let is_taken = |(alert, activity): (u64, u64)| {
        let bits = *(alert << 33 | activity << 36).to_le_bytes().first_chunk::<6>().unwrap();
        let bytes = encoded(&(0u16, IVec3::ZERO, bits, None::<IVec3>));
        postcard::from_bytes::<PackedGuard>(&bytes).unwrap().unpack(None).is_some()
    };
    assert_eq!([(7, 5), (7, 6), (0, 7)].map(is_taken), [true, false, false]);
}
