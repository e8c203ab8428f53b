//! Takes what a hand is reaching for, when it closes.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Verdict},
    avatar::Socket,
    courier::Couriers,
    cue::{Cue, CueKind},
    grip::{Graspable, Grips},
    id::{IdAllocator, PlayerId},
    item::{GunName, ItemKind, ItemRecord, Ownership, Reserve},
    math::{Pose, Side},
};

use crate::state::{
    actor::{Actor, Outbox},
    gun::Gun,
    hands::{Belt, Hands, Hold, Reach},
    item::{Items, Spec},
    resting::DormantThings,
    spawn::spawn_item,
};

/// A dormant thing must be an item before it can be taken.
pub fn wake_what_is_taken(
    mut commands: Commands,
    dormant: DormantThings,
    mut couriers: Couriers<&Hands>,
) {
    for hands in &mut couriers {
        let closing = Side::BOTH.into_iter().filter(|&side| hands[side].grip.just_closed());
        for lying in closing.filter_map(|side| dormant.get(hands.loose_item_in_reach(side)?)) {
            lying.wake(&mut commands);
        }
    }
}

pub fn grab_targets(
    mut couriers: Couriers<(&PlayerId, &mut Hands, &mut Grips)>,
    mut outbox: Outbox,
) {
    for (&player, mut hands, mut grips) in &mut couriers {
        for side in Side::BOTH {
            if let Some(Reach::Offered(offer)) = hands[side].reach
                && hands[side].closed_for.take_if(|it| *it <= offer.caught_within).is_some()
            {
                let grip = &mut grips[side];
                (grip.held, grip.held_for) = (grip.reach.take(), 0.0);
                outbox
                    .of(player)
                    .cue(Cue::at(offer.target.what.cue(), offer.target.pose.pos).felt_by(side));
            }
        }
    }
}

/// A gun that has been torn from a guard comes to the hand that is still on it.
pub fn take_wrenched(
    mut verdicts: MessageReader<Verdict>,
    mut couriers: Couriers<(&mut Hands, &mut Grips)>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for verdict in verdicts.read() {
        let Verdict::Wrenched { by, gun } = *verdict else {
            continue;
        };
        let item = items.iter().find(|item| *item.id == gun).map(|it| it.entity);
        let Some(((mut hands, mut grips), item)) = couriers.get_mut(by).zip(item) else {
            continue;
        };
        let is_on_it =
            |&side: &Side| matches!(grips[side].what(), Some(Graspable::Guard(_, Socket::Weapon)));
        if let Some(side) = Side::BOTH.into_iter().find(is_on_it) {
            grips[side].held = None;
            hands[side].hold = take_loose(item, None, &mut items, &mut outbox.of(by)).ok();
            grips[side].has_item = hands[side].hold.is_some();
        }
    }
}

pub fn grab(
    mut couriers: Couriers<(&PlayerId, &mut Hands, &mut Belt, &mut Reserve, &mut IdAllocator)>,
    mut items: Items,
    mut guns: Query<&mut Gun>,
    mut outbox: Outbox,
) {
    for (&player, mut hands, mut belt, mut reserve, mut ids) in &mut couriers {
        let mut actor = outbox.of(player);
        for side in Side::BOTH {
            let Some(reach) = hands[side].reach.filter(|_| hands[side].grip.just_closed()) else {
                continue;
            };
            let held = |item| Hold { item, socket: Socket::Hold };
            let taken = match reach {
                Reach::Part(hold) => Ok((hold, CueKind::Grab)),
                Reach::Offered(_) => continue,
                Reach::Passed(item) | Reach::Joined(item) => Ok((held(item), CueKind::Grab)),
                Reach::Holster(slot) => (belt.holsters[slot].item.take())
                    .map(|item| {
                        let socket = if guns.contains(item) { Socket::Grip } else { Socket::Hold };
                        (Hold { item, socket }, CueKind::Holster)
                    })
                    .ok_or("taken"),
                Reach::Well(gun) => (guns.get_mut(gun).ok())
                    .and_then(|gun| gun.into_inner().well.as_mut())
                    .map(|well| {
                        let was_latched = well.unlatch(&mut items, &mut actor);
                        let kind =
                            if was_latched { CueKind::MagazineRelease } else { CueKind::Grab };
                        (held(well.magazine), kind)
                    })
                    .ok_or("taken"),
                Reach::Pouch => {
                    draw_magazine(&hands, side, &items, (&mut reserve, &mut ids), &mut actor)
                        .map(|magazine| (held(magazine), CueKind::PouchDraw))
                }
                Reach::Loose { item, is_pulled, giver } => {
                    take_loose(item, giver, &mut items, &mut actor)
                        .map(|hold| (hold, if is_pulled { CueKind::Pull } else { CueKind::Grab }))
                }
            };
            let pos = hands[side].pose.pos;
            match taken {
                Ok((hold, kind)) => {
                    let is_joined = matches!(reach, Reach::Joined(_));
                    hands[side.other()].hold.take_if(|other| *other == hold && !is_joined);
                    (hands[side].hold, hands[side].closed_for) = (Some(hold), None);
                    actor.cue(Cue::at(kind, pos).felt_by(side));
                }
                Err(why) => actor.cue(Cue::refused(why, pos).felt_by(side)),
            }
        }
    }
}

fn take_loose(
    item: Entity,
    giver: Option<PlayerId>,
    items: &mut Items,
    actor: &mut Actor,
) -> Result<Hold, &'static str> {
    let mut item = items.get_mut(item).or(Err("taken"))?;
    actor.claim(match *item.ownership {
        Ownership::Resting | Ownership::Loose(_) => Claim::Take { item: *item.id },
        Ownership::Carried(from) if Some(from) == giver => Claim::Accept { item: *item.id, from },
        _ => return Err("taken"),
    });
    *item.ownership = actor.carried();
    item.ease.set_free();
    let socket = if item.kind.is_gun() { Socket::Grip } else { Socket::Hold };
    Ok(Hold { item: item.entity, socket })
}

/// The pouch gives whatever fits the gun in the other hand.
fn draw_magazine(
    hands: &Hands,
    side: Side,
    items: &Items,
    pouch: (&mut Reserve, &mut IdAllocator),
    actor: &mut Actor,
) -> Result<Entity, &'static str> {
    let gun = hands.gun_in(side.other()).and_then(|gun| items.get(gun).ok());
    let (name, spec) =
        gun.and_then(|gun| gun.kind.gun_name().zip(gun.spec)).ok_or("no_gun_held")?;
    fill_magazine(name, spec, hands.magazine_pose(side, spec), pouch, actor)
}

pub fn fill_magazine(
    name: &GunName,
    spec: &Spec,
    pose: Pose,
    (reserve, ids): (&mut Reserve, &mut IdAllocator),
    actor: &mut Actor,
) -> Result<Entity, &'static str> {
    let rounds = reserve.take(name, spec.magazine_size);
    if rounds == 0 {
        return Err("pouch_empty");
    }
    let record = ItemRecord {
        id: ids.allocate(),
        kind: ItemKind::Magazine(name.clone()),
        ownership: actor.carried(),
        pose,
        rounds,
    };
    actor.claim(Claim::Draw { magazine: record.id, gun: name.clone(), rounds });
    Ok(spawn_item(&mut actor.commands, record, spec.clone()).id())
}
