//! Draws other players a little in the past, between two of their reports.

mod lifts;

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, DisplayName},
    courier::LocalPlayer,
    id::{Id, PlayerId},
    item::{GunParts, Ownership},
    math::Pose,
};

use super::{
    connection::Connection,
    interpolation::{InterpolationBuffer, Playhead},
};
use crate::{
    protocol::PlayerRoster,
    report::{ItemReport, Report},
};

/// Seconds in the past: three reports, so that one may be lost and one late.
const DELAY: f64 = 0.1;
/// Seconds after which an item that has not been reported is no longer theirs.
const ITEM_LIFE: f64 = 3.0;
/// Remembered for one partner, who could otherwise name new ones in every report.
const MOST_ITEMS_KNOWN: usize = 256;
/// Metres between two reports beyond which they were put there, and did not go there.
const RELOCATED: f32 = 12.0;

#[derive(Component, Default)]
#[require(Avatar)]
pub struct Partner {
    samples: InterpolationBuffer<PartnerSample>,
    playhead: Playhead,
    /// The newest word of each, with its time.
    items: BTreeMap<Id, (f64, ItemReport)>,
}

struct PartnerSample {
    avatar: Avatar,
    items: BTreeMap<Id, (Pose, GunParts)>,
}

/// A partner appears with their first report, so never at a made-up place.
pub fn update(
    roster: &PlayerRoster,
    reports: &[(PlayerId, Report)],
    partners: &mut Query<(Entity, &Id, &mut Partner)>,
    commands: &mut Commands,
) {
    for (player, name) in roster {
        let theirs = reports.iter().filter(|(by, _)| by == player);
        let mut theirs = theirs.filter_map(|(_, report)| Some((report, report.avatar()?)));
        if let Some((.., mut partner)) =
            partners.iter_mut().find(|(_, id, _)| id.maker() == *player)
        {
            theirs.for_each(|(report, avatar)| partner.receive(report, avatar));
        } else if let Some((report, avatar)) = theirs.next_back() {
            let mut partner = Partner::default();
            partner.receive(report, avatar);
            commands.spawn((Id::from(*player), partner, avatar, DisplayName(name.as_str().into())));
        }
    }
    for (partner, id, _) in &*partners {
        if roster.iter().all(|(player, _)| *player != id.maker()) {
            commands.entity(partner).despawn();
        }
    }
}

impl Partner {
    fn receive(&mut self, report: &Report, avatar: Avatar) {
        let time = report.seconds();
        self.items.retain(|_, (then, _)| time - *then < ITEM_LIFE);
        let known = self.items.values().map(|(_, item)| item).chain(&report.items);
        let items = known.map(|item| (item.id, item.unpack(&avatar))).collect();
        self.samples.insert(time, PartnerSample { avatar, items });
        for &item in &report.items {
            if self.items.len() >= MOST_ITEMS_KNOWN && !self.items.contains_key(&item.id) {
                continue;
            }
            let newest = self.items.entry(item.id).or_insert((time, item));
            if newest.0 < time {
                *newest = (time, item);
            }
        }
    }

    fn play(&mut self, dt: f64) -> Option<(&PartnerSample, &PartnerSample, f32)> {
        let time = self.playhead.advance(dt, self.samples.newest()?.0, DELAY);
        let (from, to, fraction) = self.samples.around(time)?;
        let is_jump = from.avatar.feet.distance(to.avatar.feet) > RELOCATED;
        Some((from, to, if is_jump { 1.0 } else { fraction }))
    }
}

pub fn draw_partners(
    (connection, lifts): (Res<Connection>, lifts::Lifts),
    mut partners: Query<(&Id, &mut Partner, &mut Avatar)>,
    me: Single<(&Id, &Avatar), (With<LocalPlayer>, Without<Partner>)>,
    mut items: Query<(&Id, &Ownership, &mut Pose, Option<&mut GunParts>)>,
) {
    let everyone = partners.iter().map(|(id, _, avatar)| (id, avatar)).chain([*me]);
    let harnesses: BTreeMap<_, _> = everyone.map(|(&id, avatar)| (id, avatar.harness())).collect();
    for (player, mut partner, mut avatar) in &mut partners {
        let Some((from, to, fraction)) = partner.play(connection.dt) else {
            continue;
        };
        *avatar = from.avatar.lerp(to.avatar, fraction);
        let carried = lifts.carry(&mut avatar);
        // A rope ends on its partner as they are drawn here, and not as they were drawn there.
        if let Some(rope) = &mut avatar.moves.rope {
            rope.node =
                rope.partner.and_then(|id| harnesses.get(&id).copied()).unwrap_or(rope.node);
        }
        for (id, ownership, mut pose, parts) in &mut items {
            let is_theirs = ownership.owner() == Some(player.maker());
            let Some(&(after, reported)) = to.items.get(id).filter(|_| is_theirs) else {
                continue;
            };
            *pose = from.items.get(id).map_or(after, |(before, _)| before.lerp(after, fraction));
            if !ownership.is_free() {
                pose.pos += carried;
            }
            if let Some(mut parts) = parts {
                *parts = reported;
            }
        }
    }
}

#[cfg(test)]
mod tests;
