//! A magazine or a round in the hand: carried freely, or caught by the mouth of a well.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    courier::Couriers,
    cue::{Cue, CueKind},
    id::PlayerId,
    item::ItemKind,
    math::Side,
    time::Clock,
};

use super::alignment::WellAlignment;
use crate::{
    data::HandsTuning,
    state::{actor::Outbox, ease::PoseSource, gun::Gun, hands::Hands, item::Items, well::Well},
};

pub fn guide_held_items(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    mut couriers: Couriers<(&PlayerId, &Hands)>,
    mut guns: Query<&mut Gun>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, hands) in &mut couriers {
        let mut actor = outbox.of(player);
        for side in Side::BOTH {
            let Some(held) = hands[side].hold.filter(|hold| hold.socket == Socket::Hold) else {
                continue;
            };
            if guns.iter().any(|gun| gun.magazine() == Some(held.item)) {
                continue;
            }
            let Some(item) = items.get(held.item).ok().filter(|it| it.thing.is_none()) else {
                continue;
            };
            let magazine = item.spec.filter(|_| matches!(item.kind, ItemKind::Magazine(_)));
            let mut target =
                magazine.map_or(hands[side].pose, |spec| hands.magazine_pose(side, spec));
            let mut anchor = PoseSource::Hand(side, Socket::Hold);

            if let Some(entity) = hands.gun_in(side.other()).filter(|_| magazine.is_some())
                && let (Ok(mut gun), Ok(host)) = (guns.get_mut(entity), items.get(entity))
                && let Some(spec) = host.spec
            {
                let alignment = WellAlignment::new(target, &gun, spec);
                let was_barred = item.ease.anchor == PoseSource::Barred;
                let obstacle = if host.kind.gun_name() != item.kind.gun_name() {
                    Some("wrong_magazine")
                } else if gun.well.is_some() {
                    Some("well_full")
                } else {
                    (alignment.angle >= tuning.well.capture_angle.radians()).then_some("crooked")
                };
                let earlier = WellAlignment::new(*item.pose, &gun, spec);
                let is_at_mouth = alignment.is_at_mouth(&earlier, spec, &tuning);
                let is_pressing = was_barred
                    && alignment.depth > -2.0 * tuning.well.approach.0
                    && alignment.off_line < tuning.well.escape_radius.0;
                match obstacle {
                    None if is_at_mouth => {
                        gun.well = Some(Well::entered(
                            held.item,
                            alignment.depth,
                            item.pose.within(*host.pose),
                        ));
                        actor.cue(Cue::at(CueKind::MagazineEnter, item.pose.pos).felt_by_both());
                        continue;
                    }
                    Some(why) if is_at_mouth || is_pressing => {
                        if !was_barred {
                            actor.cue(Cue::refused(why, item.pose.pos).felt_by_both());
                        }
                        let mouth = gun.steady * spec.well.mouth;
                        target.pos -=
                            mouth.up() * (target.pos - mouth.pos).dot(mouth.up()).max(0.0);
                        anchor = PoseSource::Barred;
                    }
                    _ => {}
                }
            }
            if let Ok(mut item) = items.get_mut(held.item) {
                *item.pose = item.ease.follow(anchor, *item.pose, target, clock.dt, &tuning);
            }
        }
    }
}
