//! The commands that put a loaded gun in a hand, and a thing in the level.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::Couriers,
    id::{IdAllocator, LevelIds, PlayerId},
    input::{GameCommand, Input},
    item::{ItemRecord, Ownership},
    level::PlacedThings,
    math::Pose,
    notice::Notice,
    physics::Solids,
};

use crate::{
    authority::ledger::Ledger,
    data::{Arsenal, Thing, Things},
    state::{
        actor::Outbox,
        gun::Gun,
        hands::{Hands, Hold},
        item::Spec,
        spawn::spawn_item,
        well::Well,
    },
};

pub fn give_guns(
    (arsenal, mut ledger): (Res<Arsenal>, ResMut<Ledger>),
    mut couriers: Couriers<(&PlayerId, &Input, &Avatar, &mut Hands, &mut IdAllocator)>,
    mut notices: MessageWriter<Notice>,
    mut outbox: Outbox,
) {
    for (&player, input, avatar, mut hands, mut allocator) in &mut couriers {
        let mut actor = outbox.of(player);
        for command in &input.commands {
            let GameCommand::Give { side, gun: name } = command else {
                continue;
            };
            let Some(spec) = arsenal.get(name).cloned().map(Spec) else {
                notices.write(Notice(format!("There is no gun named `{name}`.")));
                continue;
            };
            let ids = [allocator.allocate(), allocator.allocate()];
            let pose = avatar.hands[*side].pose;
            let [gun, magazine]: [ItemRecord; 2] =
                ledger.issue_gun(ids, name, &spec, actor.carried(), pose);
            let magazine = spawn_item(&mut actor.commands, magazine, spec.clone()).id();

            let loaded = Gun { well: Some(Well::latched(magazine, &spec)), ..default() };
            let item = spawn_item(&mut actor.commands, gun, spec).insert(loaded).id();
            hands[*side].hold = Some(Hold { item, socket: Socket::Grip });
        }
    }
}

/// Metres under a thing within which a floor holds it up.
const ON_FLOOR: f32 = 0.02;

pub fn place_things(
    mut commands: Commands,
    (things, placed, solids): (Res<Things>, Res<PlacedThings>, Solids),
    (mut ledger, mut ids): (ResMut<Ledger>, ResMut<LevelIds>),
    mut couriers: Couriers<(&PlayerId, &Input)>,
    (awake, mut notices): (Query<(), With<Thing>>, MessageWriter<Notice>),
) {
    let mut count = placed.all().len() + awake.count();
    for (&player, input) in &mut couriers {
        for command in &input.commands {
            let GameCommand::Prop { ref kind, pos } = *command else {
                continue;
            };
            let Some(thing) = things.get(kind).filter(|_| count < PlacedThings::MOST) else {
                notices.write(Notice(format!(
                    "No `{kind}` was added: there is no such thing, or no room for more."
                )));
                continue;
            };
            count += 1;
            let (id, kind, pose) = (ids.allocate(), kind.clone(), Pose::at(pos));
            let base = pos + Vec3::Y * (thing.centre.y - thing.half_size.y);
            if solids.ray(base + Vec3::Y * ON_FLOOR, Vec3::NEG_Y * 2.0 * ON_FLOOR).is_some() {
                commands.queue(move |world: &mut World| PlacedThings::place(world, id, kind, pose));
            } else {
                let record = ledger.issue_thing(id, kind, Ownership::Loose(player), pose);
                spawn_item(&mut commands, record, thing.clone());
            }
        }
    }
}
