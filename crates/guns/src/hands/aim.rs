//! Poses a held gun: from the hand, steered by the second hand, kicked by recoil and
//! nudges, and pushed out of walls.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::{Couriers, Stance},
    id::PlayerId,
    input::Tracking,
    math::{Pose, Side},
    physics::{Solids, ball},
    settings::Settings,
    time::Clock,
};

use crate::{
    data::{ArmsTuning, GunDefinition, HandsTuning},
    state::{
        ease::PoseSource,
        gun::Gun,
        hands::Hands,
        item::{Items, Spec},
    },
};

pub fn pose_held_guns(
    (clock, tuning, arms): (Res<Clock>, Res<HandsTuning>, Res<ArmsTuning>),
    solids: Solids,
    mut couriers: Couriers<(&PlayerId, &mut Hands, &Avatar, &Stance, &Tracking, &Settings)>,
    mut items: Items,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
) {
    for (&player, mut hands, avatar, stance, tracking, settings) in &mut couriers {
        for (entity, mut gun, design) in guns.iter_mut().filter(|it| it.1.operator == Some(player))
        {
            gun.recoil.age += clock.dt;
            gun.nudge.age += clock.dt;
            let (Some((side, socket)), Ok(mut item)) =
                (hands.carrier(entity), items.get_mut(entity))
            else {
                gun.support = 0.0;
                continue;
            };

            let (hand, other) = (hands[side].pose, hands[side.other()].pose.pos);
            let tip = Pose::turned(Quat::from_rotation_x(settings.gun_angle_offset.to_radians()));
            let held_at = design.socket(socket, side);
            let in_hand = match socket {
                Socket::Foregrip => Pose::turned(gun.in_second_hand),
                _ => Pose::turned(held_at.rot.inverse()) * tip,
            };
            let mut pose = hand * in_hand * Pose::at(-held_at.pos);

            let is_supported =
                socket == Socket::Grip && hands.on(entity, Socket::Foregrip).is_some();
            let change = clock.dt / tuning.ease.0.max(f32::EPSILON);
            gun.support =
                (gun.support + if is_supported { change } else { -change }).clamp(0.0, 1.0);
            if design.foregrip_steers && gun.support > 0.0 {
                let stock = settings.virtual_stock.then(|| Stock {
                    head_joint: avatar.head * stance.head_joint,
                    shoulder: Pose::at(tuning.aim.shoulder.0 - stance.head_joint)
                        .for_side(side)
                        .pos,
                    limit: arms.stock_limit.radians(),
                });
                let turn = steer(pose, design, side, other, stock, &tuning);
                pose = turned_about(pose, hand.pos, Quat::IDENTITY.slerp(turn, gun.support));
            }
            gun.steady = pose;
            if socket == Socket::Grip {
                gun.in_second_hand = pose.within(hands[side.other()].pose).rot;
            }
            pose = pose
                * gun.recoil.displacement(&design.recoil, held_at.pos)
                * gun.nudge.displacement(&tuning.nudge);

            let barrel = pose * design.muzzle.pos - hand.pos;
            if let Some(wall) = solids.sweep(&ball(tuning.muzzle_radius.0), hand.pos, barrel) {
                let buried = barrel - barrel.clamp_length_max(wall.distance);
                let push = wall.normal * (-buried.dot(wall.normal)).max(0.0);
                pose.pos += push;
                gun.steady.pos += push;
            }
            *item.pose = item.ease.follow(
                PoseSource::Hand(side, socket),
                *item.pose,
                pose,
                clock.dt,
                &tuning,
            );

            let is_settled = Side::BOTH.iter().all(|&side| tracking.hands[side].is_settled());
            let has_strayed = |socket| {
                let gap = other.distance(gun.steady * design.socket(socket, side.other()).pos);
                is_settled && gap > tuning.reach.breakaway.0
            };
            hands[side.other()]
                .hold
                .take_if(|hold| hold.item == entity && has_strayed(hold.socket));
        }
    }
}

fn turned_about(pose: Pose, pivot: Vec3, turn: Quat) -> Pose {
    Pose::new(pivot + turn * (pose.pos - pivot), (turn * pose.rot).normalize())
}

/// The virtual stock's rest. It hangs from the head's joint, which a nod or a glance leaves still.
struct Stock {
    head_joint: Vec3,
    /// From there, with the gun pointing along −Z.
    shoulder: Vec3,
    /// Radians from the line through the hands.
    limit: f32,
}

/// The turn that brings the foregrip toward the second hand. It is the shortest one, so roll
/// stays with the gun hand, and it fades out before the hands could cross and flip it.
fn steer(
    gun: Pose,
    design: &GunDefinition,
    side: Side,
    second_hand: Vec3,
    stock: Option<Stock>,
    tuning: &HandsTuning,
) -> Quat {
    let foregrip = design.socket(Socket::Foregrip, side.other()).pos;
    let line_up = |rear_on_gun: Vec3, rear: Vec3| {
        let (have, want) = (gun.rot * (foregrip - rear_on_gun), second_hand - rear);
        let (Some(from), Some(to)) = (have.try_normalize(), want.try_normalize()) else {
            return Quat::IDENTITY;
        };
        let share = tuning.aim.steering_by_angle.at(from.angle_between(to).to_degrees())
            * tuning.aim.steering_by_span.at(want.length());
        Quat::IDENTITY.slerp(Quat::from_rotation_arc(from, to), share)
    };
    let grip = design.socket(Socket::Grip, side).pos;
    let by_hands = line_up(grip, gun * grip);
    let (Some(butt), Some(stock)) = (design.stock, stock) else {
        return by_hands;
    };
    let held = turned_about(gun, gun * grip, by_hands);
    let shoulder = stock.head_joint + held.level().rot * stock.shoulder;
    let share = tuning.aim.stock_by_distance.at((held * butt.pos).distance(shoulder));
    by_hands.rotate_towards(by_hands.slerp(line_up(butt.pos, shoulder), share), stock.limit)
}
