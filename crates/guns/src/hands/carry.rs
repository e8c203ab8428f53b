//! Poses a held thing: in one hand, lifted in two, or dragged.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    courier::Couriers,
    cue::{Cue, CueKind},
    grip::Grips,
    id::PlayerId,
    input::Tracking,
    math::{Pose, Side, horizontal},
    physics::{Solids, ball},
    time::Clock,
};

use crate::{
    data::{HandsTuning, Thing, ThingTuning},
    state::{actor::Outbox, ease::PoseSource, hands::Hands, item::Items},
};

pub fn pose_held_things(
    (clock, hands_tuning, tuning): (Res<Clock>, Res<HandsTuning>, Res<ThingTuning>),
    solids: Solids,
    mut couriers: Couriers<(&PlayerId, &mut Hands, &mut Grips, &Tracking)>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, mut hands, mut grips, tracking) in &mut couriers {
        for side in Side::BOTH {
            let Some(mut item) = hands.item_in(side).and_then(|it| items.get_mut(it).ok()) else {
                continue;
            };
            let (Some(thing), hand) = (item.thing, hands[side].glove()) else {
                continue;
            };
            let is_heavy = tuning.is_heavy(thing);
            let (source, pose) = match hands.item_in(side.other()) == Some(item.entity) {
                true if side == Side::Right => continue,
                true => (PoseSource::Lifted, lifted(thing, *item.pose, &hands)),
                // A player with one hand can do no more than use it.
                false if is_heavy && tracking.hands[side.other()].is_present() => {
                    let pose = dragged(thing, *item.pose, side, hand.pos, &solids, &tuning);
                    let Some(pose) = pose else {
                        hands[side].hold.take_if(|_| tracking.hands[side].is_settled());
                        continue;
                    };
                    grips.slow_to(tuning.drag.top_speed.0);
                    (PoseSource::Dragged, pose)
                }
                false => {
                    let pose = hand * thing.hold(side).inverse();
                    (
                        PoseSource::Hand(side, Socket::Hold),
                        out_of_walls(thing, pose, hand.pos, &solids),
                    )
                }
            };
            if is_heavy {
                grips.slow_to(tuning.speed_by_mass.at(thing.mass.0));
            }
            if source == PoseSource::Dragged {
                hands[side].dragged += item.motion.linear.xz().length() * clock.dt;
                if hands[side].dragged > tuning.drag.scrape_every.0 {
                    hands[side].dragged = 0.0;
                    outbox.of(player).cue(Cue::at(CueKind::Scrape, pose.pos).felt_by(side));
                }
            }
            *item.pose = item.ease.follow(source, *item.pose, pose, clock.dt, &hands_tuning);
        }
    }
}

fn out_of_walls(thing: &Thing, pose: Pose, hand: Vec3, solids: &Solids) -> Pose {
    let to_centre = pose * thing.centre - hand;
    let wall = solids.sweep(&ball(thing.half_size.min_element().max(0.01)), hand, to_centre);
    let push = wall.map(|wall| {
        let buried = to_centre - to_centre.clamp_length_max(wall.distance);
        wall.normal * (-buried.dot(wall.normal)).max(0.0)
    });
    Pose::at(push.unwrap_or_default()) * pose
}

/// It hangs level from its handles, along the line between the hands.
fn lifted(thing: &Thing, now: Pose, hands: &Hands) -> Pose {
    let [left, right] = Side::BOTH.map(|side| hands[side].pose.pos);
    let across = (right - left).normalize_or(now.rot * Vec3::X);
    let across = across * across.dot(now.rot * Vec3::X).signum();
    let rot = Transform::default().aligned_by(Vec3::X, across, Vec3::Y, Vec3::Y).rotation;
    Pose::new(left.midpoint(right), rot) * Pose::at(-thing.hold(Side::Right).pos.with_x(0.0))
}

/// It tips up toward the hand, and its far edge trails on the floor. None once the hand has come
/// off it, or the floor has ended.
fn dragged(
    thing: &Thing,
    now: Pose,
    side: Side,
    hand: Vec3,
    solids: &Solids,
    tuning: &ThingTuning,
) -> Option<Pose> {
    let (tuning, grip) =
        (&tuning.drag, thing.nearer_hold(side, Pose::at(hand).within(now).pos).pos);
    let end = grip.x.signum();
    let edge = (thing.centre - thing.half_size * Vec3::new(end, 1.0, 0.0)).with_z(grip.z);
    let (length, at_rest) =
        ((grip - edge).length(), (grip.y - edge.y).atan2((grip.x - edge.x).abs()));
    // It may be lying any way up.
    let bounds = thing.bounds(now);
    let base = bounds.pose.pos.y - (now.rot.inverse() * Vec3::Y).abs().dot(bounds.half_size);
    let floor =
        solids.ray((now * edge).with_y(base + tuning.step.0), Vec3::NEG_Y * 2.0 * tuning.step.0)?;
    let floor = base + if floor.distance > 0.0 { tuning.step.0 - floor.distance } else { 0.0 };
    let angle = ((hand.y - floor) / length)
        .clamp(-1.0, 1.0)
        .asin()
        .min(tuning.steepest.radians())
        .max(at_rest);
    let way = horizontal(hand - now * edge).normalize_or(Vec3::X) * end;
    let rot = Quat::from_rotation_y(f32::atan2(-way.z, way.x))
        * Quat::from_rotation_z((angle - at_rest) * end);
    let held_at = hand.with_y(floor + length * angle.sin());
    (held_at.distance(hand) < tuning.slips_at.0).then(|| Pose::new(held_at, rot) * Pose::at(-grip))
}
