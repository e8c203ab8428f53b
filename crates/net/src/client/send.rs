//! Sends this player's claims, and a report of their poses.

use bevy::prelude::*;
use parapet_core::{
    authority::Claimed,
    avatar::Avatar,
    courier::LocalPlayer,
    id::{Id, PlayerId},
    item::{GunParts, ItemKind, Ownership},
    math::{Pose, Side},
    time::Clock,
};

use super::connection::Connection;
use crate::{
    protocol::ToServer,
    report::{ItemAnchor, ItemReport, MOST_ITEMS, Report},
    transport::Delivery,
};

/// Keeps a message within one packet.
const MOST_CLAIMS_IN_MESSAGE: usize = 12;
/// Seconds for which an item is reported after it moves, so that one report surely arrives.
const AFTER_CHANGE: f64 = 0.15;
/// A still item is reported for the first of these seconds in every second of them.
const REMINDER: (f64, f64) = (0.04, 0.6);
/// Metres and radians that a holstered item may drift unreported, as the head bobs over it.
const DRIFT: (f32, f32) = (0.015, 0.03);

pub fn send(
    clock: Res<Clock>,
    mut connection: ResMut<Connection>,
    mut claims: MessageReader<Claimed>,
    player: Single<(&PlayerId, &Avatar), With<LocalPlayer>>,
    items: Query<(&Id, &Ownership, &Pose, &ItemKind, Option<&GunParts>)>,
) {
    let (me, avatar) = *player;
    let Connection { endpoint, server, now, reported, .. } = &mut *connection;
    let claims: Vec<_> = claims.read().map(|claimed| claimed.claim.clone()).collect();
    for claims in claims.chunks(MOST_CLAIMS_IN_MESSAGE) {
        endpoint.send(*server, Delivery::Reliable, &ToServer::Claims(claims.to_vec()));
    }
    // Frames take no time while a level loads, and a newcomer is not in play until they report.
    if clock.real_dt == 0.0 {
        return;
    }
    if *now - reported.last_reminder > REMINDER.1 {
        reported.last_reminder = *now;
    }
    let is_reminding = *now - reported.last_reminder < REMINDER.0;
    let (earlier, mut due) = (std::mem::take(&mut reported.items), Vec::new());
    for (&id, ownership, &pose, kind, parts) in
        items.iter().filter(|item| item.1.owner() == Some(*me))
    {
        let anchor =
            if ownership.is_free() { ItemAnchor::World } else { anchor_of(id, kind, avatar) };
        let item = ItemReport::new(id, anchor, pose, parts.copied().unwrap_or_default(), avatar);
        let last = earlier.get(&id).copied().filter(|(last, _)| is_much_the_same(last, &item));
        let (_, changed) = *reported.items.entry(id).or_insert(last.unwrap_or((item, *now)));
        if is_reminding || *now - changed < AFTER_CHANGE {
            due.push(item);
        }
    }
    due.sort_by_key(|item| item.anchor == ItemAnchor::World);
    due.truncate(MOST_ITEMS);
    endpoint.send(
        *server,
        Delivery::Latest,
        &ToServer::Report(Report::new(*now, avatar, due).into()),
    );
}

fn anchor_of(item: Id, kind: &ItemKind, avatar: &Avatar) -> ItemAnchor {
    let holds = |side: Side| avatar.hands[side].holding;
    let on_it =
        Side::BOTH.into_iter().filter(|&side| holds(side).is_some_and(|(held, _)| held == item));
    let bearer = on_it.min_by_key(|&side| holds(side).map(|(_, socket)| socket as u8));
    // A magazine that no hand holds is sliding out of a gun that one does.
    let is_magazine = kind.ammunition_for().is_some();
    match bearer.or(Side::BOTH.into_iter().find(|&side| is_magazine && holds(side).is_some())) {
        Some(Side::Left) => ItemAnchor::LeftHand,
        Some(Side::Right) => ItemAnchor::RightHand,
        None => ItemAnchor::Body,
    }
}

fn is_much_the_same(last: &ItemReport, item: &ItemReport) -> bool {
    let (from, to) = (last.pose.get(), item.pose.get());
    let has_drifted =
        from.pos.distance(to.pos) > DRIFT.0 || from.rot.angle_between(to.rot) > DRIFT.1;
    last == item
        || (last.anchor == ItemAnchor::Body && item.anchor == ItemAnchor::Body && !has_drifted)
}
