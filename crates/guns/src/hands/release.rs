//! Letting go: into the pouch, a holster, the other hand or the air.

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    avatar::Socket,
    courier::{Couriers, Origin, Velocity},
    cue::{Cue, CueKind},
    id::PlayerId,
    input::{Action, Input},
    item::{Ownership, Reserve},
    math::Side,
};

use crate::{
    data::{HandsTuning, ThingTuning},
    state::{
        actor::Outbox,
        gun::Gun,
        hands::{Belt, Hands, Hold},
        item::{Items, Motion},
    },
};

pub fn let_go(
    (tuning, thing_tuning): (Res<HandsTuning>, Res<ThingTuning>),
    mut couriers: Couriers<(
        (&PlayerId, &Input, &Origin, &Velocity),
        (&mut Hands, &mut Belt, &mut Reserve),
    )>,
    mut items: Items,
    mut guns: Query<&mut Gun>,
    mut outbox: Outbox,
) {
    for ((&player, input, origin, velocity), (mut hands, mut belt, mut reserve)) in &mut couriers {
        let mut actor = outbox.of(player);
        for side in Side::BOTH {
            let Some(hold) = hands[side].hold else {
                continue;
            };
            let Ok(mut item) = items.get_mut(hold.item) else {
                continue;
            };
            let (pos, mut swing) = (hands[side].pose.pos, hands[side].swing.peak(&tuning));
            if input.holds(Action::Throw) {
                let (speed, lift) = tuning.throw.toss;
                swing.linear =
                    input.head.rot * Quat::from_rotation_x(lift.radians()) * Vec3::NEG_Z * speed.0;
            }
            swing.linear *= item.thing.map_or(1.0, |it| thing_tuning.throw_by_mass.at(it.mass.0));
            let bears_weight = hold.socket == Socket::Hold || hands.gun_in(side).is_some();
            if bears_weight {
                *item.motion = Motion {
                    linear: origin.rot * swing.linear + **velocity,
                    angular: origin.rot * swing.angular,
                };
            }
            if !hands[side].grip.just_opened() {
                continue;
            }
            hands[side].hold = None;
            let is_in_well = guns.iter().any(|gun| gun.magazine() == Some(hold.item));
            if !bears_weight || is_in_well || hands.on(hold.item, Socket::Hold).is_some() {
                continue;
            }
            if let Some(other) = hands.on(hold.item, Socket::Foregrip) {
                if item.spec.is_some_and(|spec| !spec.foregrip_steers) {
                    hands[other].hold = Some(Hold { socket: Socket::Grip, ..hold });
                }
                continue;
            }
            hands[side.other()].hold.take_if(|other| other.item == hold.item);

            let is_thrown = swing.linear.length() > tuning.belt.fastest_holstering.0;
            let is_placed_at =
                |place: Vec3| pos.distance(place) < tuning.belt.reach.0 && !is_thrown;
            let slot = (belt.holsters.iter())
                .position(|slot| slot.item.is_none() && is_placed_at(slot.pose.pos));
            let fits =
                item.kind.is_gun() || item.thing.is_some_and(|it| thing_tuning.fits_holster(it));
            let kind = if let Some(slot) = slot.filter(|_| fits) {
                belt.holsters[slot].item = Some(hold.item);
                if let Ok(mut gun) = guns.get_mut(hold.item) {
                    gun.holster = slot;
                }
                CueKind::Holster
            } else if let Some(gun) = item.kind.ammunition_for()
                && is_placed_at(belt.pouch.pos)
            {
                reserve.add(gun, **item.rounds);
                actor.claim(Claim::Stow { item: *item.id });
                actor.commands.entity(hold.item).despawn();
                CueKind::PouchReturn
            } else {
                CueKind::Drop
            };
            actor.cue(Cue::at(kind, pos).felt_by(side));
        }
    }
}

/// Whatever the player has that no hand, holster or well is keeping flies free.
pub fn drop_unheld(
    mut couriers: Couriers<(&PlayerId, &mut Hands, &Belt)>,
    mut items: Items,
    guns: Query<&Gun>,
    mut outbox: Outbox,
) {
    for (&player, mut hands, belt) in &mut couriers {
        let mut actor = outbox.of(player);
        for mut item in &mut items {
            let it = Some(item.entity);
            let is_kept = || {
                hands.carrier(item.entity).is_some()
                    || hands.on(item.entity, Socket::Hold).is_some()
                    || belt.holsters.iter().any(|holster| holster.item == it)
                    || guns.iter().any(|gun| gun.magazine() == it)
            };
            if *item.ownership == actor.carried() && !is_kept() {
                if let Some(side) = hands.on(item.entity, Socket::Handle) {
                    hands[side].hold = None;
                }
                *item.ownership = Ownership::Loose(actor.player);
                item.ease.set_free();
                actor.claim(Claim::Release { item: *item.id });
            }
        }
    }
}

/// Opens a hand, or empties a holster, whose item someone else now has.
pub fn give_up_revoked(
    mut couriers: Query<(&PlayerId, &mut Hands, &mut Belt)>,
    items: Query<&Ownership>,
) {
    for (me, mut hands, mut belt) in &mut couriers {
        let is_lost = |item: Entity| items.get(item).ok() != Some(&Ownership::Carried(*me));
        for side in Side::BOTH {
            hands[side].hold.take_if(|hold| is_lost(hold.item));
        }
        for holster in &mut belt.holsters {
            holster.item.take_if(|item| is_lost(*item));
        }
    }
}
