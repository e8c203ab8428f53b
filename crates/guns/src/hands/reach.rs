//! The one rule for what an empty hand takes when it closes. Whatever is within its own reach of the
//! hand ranks by its distance as a share of that reach, from 0 to 1. What is only pointed at ranks
//! from 1 up, by its angle. The lowest wins.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::Body,
    grip::Grips,
    id::{Id, PlayerId},
    input::{Action, Input},
    item::{ItemKind, Ownership},
    math::{Pose, Side},
    physics::Solids,
};

use crate::{
    data::{HandsTuning, Thing, ThingTuning},
    state::{
        gun::Gun,
        hands::{Belt, Hands, Hold, Reach},
        item::{ItemReadOnlyItem, Items},
        resting::DormantThings,
    },
};

/// The rank of a pouch that has nothing to give, which only says so.
const LAST_RESORT: f32 = 1.0;

/// The best so far, for one hand.
struct Ranking<'a, 'w, 's> {
    hand: Vec3,
    pointing: Vec3,
    eyes: Vec3,
    tuning: (&'a HandsTuning, &'a ThingTuning),
    solids: &'a Solids<'w, 's>,
    best: Option<(Reach, f32)>,
}

pub fn find_reach(
    (tuning, thing_tuning): (Res<HandsTuning>, Res<ThingTuning>),
    (solids, dormant): (Solids, DormantThings),
    mut couriers: Query<(&Id, &mut Hands, &mut Grips, &Belt, &Avatar, &Body, &Input)>,
    players: Query<(&Id, &Avatar)>,
    items: Items,
    guns: Query<&Gun>,
) {
    for (me, mut hands, mut grips, belt, avatar, body, input) in &mut couriers {
        let eyes = solids.viewpoint(body, avatar.head.pos);
        // A partner is drawn holding a thing for a moment after it has been taken.
        let is_offered = |item: &ItemReadOnlyItem| {
            players.iter().filter(|(id, _)| *id != me).any(|(id, it)| {
                it.holds(*item.id) && *item.ownership == Ownership::Carried(id.maker())
            })
        };
        for side in Side::BOTH {
            (hands[side].reach, grips[side].reach) = (None, None);
            if hands[side].hold.is_some() || grips[side].held.is_some() {
                continue;
            }
            let (hand, pointing) = (hands[side].pose.pos, hands[side].pointing());
            let mut ranking = Ranking {
                hand,
                pointing,
                eyes,
                tuning: (&tuning, &thing_tuning),
                solids: &solids,
                best: None,
            };
            ranking.belt(belt, hands.gun_in(side.other()).is_some());
            if let Some(hold) = hands[side.other()].hold {
                ranking.in_other_hand(hold, side, &items, &guns);
            }
            for item in items.iter().filter(|item| item.ownership.is_free() || is_offered(item)) {
                let giver = item.ownership.owner().filter(|_| !item.ownership.is_free());
                match item.thing {
                    Some(thing) => ranking.thing(item.entity, thing, *item.pose, giver),
                    None => ranking.loose(
                        item.entity,
                        nearest_point(&item, hand),
                        Some(item.pose.pos),
                        giver,
                    ),
                }
            }
            let (range, cone) = (tuning.reach.pull_range.0, tuning.reach.pull_cone.radians());
            for it in
                dormant.along(hand, pointing * range, (range * cone.sin()).max(tuning.reach.item.0))
            {
                ranking.thing(it.entity, it.thing, it.pose, None);
            }
            let seeker = grips.seekers.iter().find(|it| it.side == side && it.gaze.is_none());
            if let Some(offer) = seeker.and_then(|it| it.best) {
                // On a flat screen it has already won, by the angle from the centre of view.
                let is_chosen = input.holds(Action::grasp(side));
                ranking.add(Reach::Offered(offer), if is_chosen { f32::MIN } else { offer.rank });
            }
            hands[side].reach = ranking.best.map(|(reach, _)| reach);
            if let Some(Reach::Offered(offer)) = hands[side].reach {
                grips[side].reach = Some(offer.target);
            }
        }
    }
}

impl Ranking<'_, '_, '_> {
    fn add(&mut self, reach: Reach, rank: f32) {
        if self.best.is_none_or(|(_, best)| rank < best) {
            self.best = Some((reach, rank));
        }
    }

    fn add_if_near(&mut self, reach: Reach, pos: Vec3, radius: f32) {
        let share = self.hand.distance(pos) / radius;
        if share < 1.0 {
            self.add(reach, share);
        }
    }

    fn belt(&mut self, belt: &Belt, has_gun: bool) {
        let radius = self.tuning.0.belt.reach.0;
        if has_gun {
            self.add_if_near(Reach::Pouch, belt.pouch.pos, radius);
        } else if self.hand.distance(belt.pouch.pos) < radius {
            self.add(Reach::Pouch, LAST_RESORT);
        }
        for (slot, holster) in belt.holsters.iter().enumerate().filter(|it| it.1.item.is_some()) {
            self.add_if_near(Reach::Holster(slot), holster.pose.pos, radius);
        }
    }

    fn thing(&mut self, item: Entity, thing: &Thing, pose: Pose, giver: Option<PlayerId>) {
        let bounds = thing.bounds(pose);
        let pulled_by = self.tuning.1.can_be_pulled(thing).then_some(bounds.pose.pos);
        self.loose(item, bounds.nearest_point(self.hand), pulled_by, giver);
    }

    /// `pulled_by` is the point to point at, if it can be pulled in.
    fn loose(
        &mut self,
        item: Entity,
        nearest: Vec3,
        pulled_by: Option<Vec3>,
        giver: Option<PlayerId>,
    ) {
        let (tuning, distance) = (self.tuning.0, self.hand.distance(nearest));
        let is_seen = |from| self.solids.is_in_sight(from, nearest, tuning.hand_radius.0);
        let loose = |is_pulled| Reach::Loose { item, is_pulled, giver };
        if distance < tuning.reach.item.0 && is_seen(self.hand) {
            self.add(loose(false), distance / tuning.reach.item.0);
        } else if let Some(middle) =
            pulled_by.filter(|_| giver.is_none() && distance < tuning.reach.pull_range.0)
        {
            let share =
                self.pointing.angle_between(middle - self.hand) / tuning.reach.pull_cone.radians();
            let can_win = share < 1.0 && self.best.is_none_or(|(_, best)| 1.0 + share < best);
            if can_win && (is_seen(self.hand) || is_seen(self.eyes)) {
                self.add(loose(true), 1.0 + share);
            }
        }
    }

    /// Where a hand can join in on what the other hand holds.
    fn in_other_hand(&mut self, other: Hold, side: Side, items: &Items, guns: &Query<&Gun>) {
        let (Ok(item), reach) = (items.get(other.item), &self.tuning.0.reach) else {
            return;
        };
        let (Ok(gun), Some(spec)) = (guns.get(other.item), item.spec) else {
            let pos = item
                .thing
                .map_or(item.pose.pos, |it| it.bounds(*item.pose).nearest_point(self.hand));
            return match item.thing.is_some_and(|it| self.tuning.1.is_heavy(it)) {
                true => self.add_if_near(Reach::Joined(other.item), pos, reach.item.0),
                false => self.add_if_near(Reach::Passed(other.item), pos, reach.socket.0),
            };
        };
        // A pistol's grip is under the supporting hand's place, so it is passed by letting go.
        let sockets = [Socket::Foregrip, Socket::Handle, Socket::Grip];
        for socket in sockets.into_iter().filter(|&it| it != Socket::Grip || spec.foregrip_steers) {
            let pos = *item.pose * spec.socket(socket, side).pos;
            self.add_if_near(Reach::Part(Hold { item: other.item, socket }), pos, reach.socket.0);
        }
        // The magazine's own pose is still the last frame's, which at a sprint is a hand's length back.
        if let Some(well) = gun.well {
            let pos = *item.pose * well.local * spec.socket(Socket::Hold, side).pos;
            self.add_if_near(Reach::Well(other.item), pos, reach.socket.0);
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
