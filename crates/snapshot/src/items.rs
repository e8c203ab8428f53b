//! Describes guns, magazines, rounds and things.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    id::Id,
    item::{GunParts, ItemKind, ItemRecord, Ownership},
    math::{Pose, Side},
};
use parapet_guns::{Counter, DormantThings, Gun, Hands, Motion, Rounds, Spec, Thing};

use crate::format::{GunState, ItemState};

pub type ItemParts<'a> = (
    &'a Id,
    &'a ItemKind,
    &'a Ownership,
    &'a Pose,
    &'a Motion,
    &'a Rounds,
    (Option<&'a Spec>, Option<&'a Thing>),
);
pub type GunPieces<'a> = (&'a Gun, &'a GunParts, &'a Counter);

/// All but the seated magazines, whose rounds count as their guns'.
pub fn list(
    items: &Query<(Entity, ItemParts, Option<GunPieces>)>,
    dormant: &DormantThings,
    hands: &Hands,
) -> Vec<ItemState> {
    let listed = items
        .iter()
        .filter(|(_, (_, _, ownership, ..), _)| !matches!(ownership, Ownership::Seated(_)));
    let mut list: Vec<_> = listed
        .map(|(entity, parts, gun)| {
            let seated = gun.and_then(|(gun, ..)| items.get(gun.seated_magazine()?).ok());
            let hand = Side::BOTH.into_iter().find(|&side| {
                hands.gun_in(side) == Some(entity)
                    || parts.6.1.is_some() && hands.item_in(side) == Some(entity)
                    || hands.gun_in(side.other()).is_some() && gun.is_none()
            });
            item(parts, gun, seated.map(|(_, magazine, _)| magazine), hand.unwrap_or(Side::Right))
        })
        .collect();
    let at_rest = dormant.all().filter_map(|it| {
        let ItemRecord { id, kind, ownership, pose, .. } = it.record?;
        Some(item(
            (id, kind, ownership, pose, &default(), &Rounds(0), (None, Some(it.thing))),
            None,
            None,
            Side::Right,
        ))
    });
    list.extend(at_rest);
    list.sort_by_key(|it| it.id);
    list
}

/// `side` is the hand that holds it, or would. A gun's other sockets are for the other hand.
fn item(
    (&id, kind, _, &pose, motion, rounds, (spec, thing)): ItemParts,
    gun: Option<GunPieces>,
    seated: Option<ItemParts>,
    side: Side,
) -> ItemState {
    let mut sockets = BTreeMap::new();
    if let Some(((_, parts, _), spec)) = gun.zip(spec) {
        let pulled = Pose::at(Vec3::Z * parts.handle * spec.handle_travel.0);
        sockets.extend([
            ("grip", spec.socket(Socket::Grip, side)),
            ("foregrip", spec.socket(Socket::Foregrip, side.other())),
            ("handle", pulled * spec.socket(Socket::Handle, side.other())),
            ("muzzle", spec.muzzle),
            ("sight", spec.sight_line),
            ("zero", spec.zero()),
            ("well_mouth", spec.well.mouth),
            ("well_seat", spec.well.seat),
        ]);
    } else if let Some(thing) = thing {
        sockets.insert("hold", thing.hold(side));
    } else if let (ItemKind::Magazine(_), Some(spec)) = (kind, spec) {
        sockets.insert("hold", spec.socket(Socket::Hold, side));
    }
    ItemState {
        id,
        kind: kind.to_string(),
        pose,
        vel: motion.linear,
        rounds: if gun.is_some() { seated.map_or(0, |magazine| **magazine.5) } else { **rounds },
        sockets: sockets.into_iter().map(|(name, socket)| (name, pose * socket)).collect(),
        gun: gun.zip(spec).map(|((gun, parts, &counter), spec)| GunState {
            chambered: **rounds > 0,
            magazine: seated.map(|magazine| *magazine.0),
            fire_mode: gun.fire_mode(spec),
            heat: gun.heat(),
            spread: gun.spread(),
            slide: parts.slide,
            counter,
        }),
    }
}
