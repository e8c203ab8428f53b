//! Takes what a hand is reaching for, when it closes.

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    avatar::Socket,
    courier::Couriers,
    cue::{Cue, CueKind},
    id::{IdAllocator, PlayerId},
    item::{GunName, ItemKind, ItemRecord, Ownership, Reserve},
    math::{Pose, Side},
};

use crate::state::{
    actor::{Actor, Outbox},
    gun::Gun,
    hands::{Belt, Hands, Hold, Reach},
    item::{Items, Spec},
    spawn::spawn_item,
};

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
                Reach::Passed(item) => Ok((held(item), CueKind::Grab)),
                Reach::Holster(slot) => (belt.holsters[slot].gun.take())
                    .map(|item| (Hold { item, socket: Socket::Grip }, CueKind::Holster))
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
                    hands[side.other()].hold.take_if(|other| *other == hold);
                    hands[side].hold = Some(hold);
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
    Ok(spawn_item(&mut actor.commands, record, Some(spec)).id())
}
