//! Chooses what each empty hand is reaching for.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::Body,
    id::Id,
    item::{ItemKind, Ownership},
    math::Side,
    physics::Solids,
};

use crate::{
    data::HandsTuning,
    state::{
        gun::Gun,
        hands::{Belt, Hands, Hold, Reach},
        item::{ItemReadOnlyItem, Items},
    },
};

pub fn find_reach(
    tuning: Res<HandsTuning>,
    solids: Solids,
    mut couriers: Query<(&Id, &mut Hands, &Belt, &Avatar, &Body)>,
    players: Query<(&Id, &Avatar)>,
    items: Items,
    guns: Query<&Gun>,
) {
    for (me, mut hands, belt, avatar, body) in &mut couriers {
        let eyes = solids.viewpoint(body, avatar.head.pos);
        // A partner is drawn holding a thing for a moment after it has been taken.
        let is_offered = |item: &ItemReadOnlyItem| {
            players.iter().filter(|(id, _)| *id != me).any(|(id, it)| {
                it.holds(*item.id) && *item.ownership == Ownership::Carried(id.maker())
            })
        };
        for side in Side::BOTH {
            let hand = hands[side].pose;
            if hands[side].hold.is_some() {
                hands[side].reach = None;
                continue;
            }
            // Each place competes by its distance as a share of its own reach.
            let mut near = Vec::new();
            let mut offer =
                |reach, pos: Vec3, radius: f32| near.push((reach, hand.pos.distance(pos) / radius));
            offer(Reach::Pouch, belt.pouch.pos, tuning.belt.reach.0);
            for (slot, holster) in belt.holsters.iter().enumerate() {
                if holster.gun.is_some() {
                    offer(Reach::Holster(slot), holster.pose.pos, tuning.belt.reach.0);
                }
            }
            if let Some(hold) = hands[side.other()].hold {
                for (reach, pos) in places_on(hold, side, &items, &guns) {
                    offer(reach, pos, tuning.reach.socket.0);
                }
            }
            let is_seen = |from, pos| solids.is_in_sight(from, pos, tuning.hand_radius.0);
            let pointing = hands[side].pointing();
            let mut pointed_at = Vec::new();
            for item in items.iter().filter(|item| item.ownership.is_free() || is_offered(item)) {
                let pos = nearest_point(&item, hand.pos);
                let giver = item.ownership.owner().filter(|_| !item.ownership.is_free());
                let loose = |is_pulled| Reach::Loose { item: item.entity, is_pulled, giver };
                let angle = pointing.angle_between(item.pose.pos - hand.pos);
                if hand.pos.distance(pos) < tuning.reach.item.0 && is_seen(hand.pos, pos) {
                    offer(loose(false), pos, tuning.reach.item.0);
                } else if item.ownership.is_free()
                    && hand.pos.distance(pos) < tuning.reach.pull_range.0
                    && angle < tuning.reach.pull_cone.radians()
                    && (is_seen(hand.pos, pos) || is_seen(eyes, pos))
                {
                    pointed_at.push((loose(true), angle));
                }
            }
            near.retain(|(_, share)| *share < 1.0);
            let best =
                |list: Vec<(Reach, f32)>| list.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
            hands[side].reach = best(near).or(best(pointed_at)).map(|(reach, _)| reach);
        }
    }
}

/// A gun can be picked up anywhere along its length.
fn nearest_point(item: &ItemReadOnlyItem, hand: Vec3) -> Vec3 {
    let far_end = match (item.kind, item.spec) {
        (ItemKind::Gun(_), Some(spec)) => spec.muzzle.pos,
        (ItemKind::Magazine(_), Some(spec)) => {
            spec.socket(Socket::Hold, Side::Right).pos.with_x(0.0)
        }
        _ => return item.pose.pos,
    };
    Segment3d::new(item.pose.pos, *item.pose * far_end).closest_point(hand)
}

/// Where a hand can join in on what the other hand holds.
fn places_on(other: Hold, side: Side, items: &Items, guns: &Query<&Gun>) -> Vec<(Reach, Vec3)> {
    let Ok(item) = items.get(other.item) else {
        return Vec::new();
    };
    let (Ok(gun), Some(spec)) = (guns.get(other.item), item.spec) else {
        return vec![(Reach::Passed(other.item), item.pose.pos)];
    };
    // A pistol's grip is under the supporting hand's place, so it is passed by letting go.
    let sockets = [Socket::Foregrip, Socket::Handle, Socket::Grip];
    let mut places: Vec<_> = (sockets.into_iter())
        .filter(|&socket| socket != Socket::Grip || spec.foregrip_steers)
        .map(|socket| {
            let pos = *item.pose * spec.socket(socket, side).pos;
            (Reach::Part(Hold { item: other.item, socket }), pos)
        })
        .collect();
    // The magazine's own pose is still the last frame's, which at a sprint is a hand's length back.
    if let Some(well) = gun.well {
        let pos = *item.pose * well.local * spec.socket(Socket::Hold, side).pos;
        places.push((Reach::Well(other.item), pos));
    }
    places
}
