//! The command that puts a loaded gun in a hand.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::Couriers,
    id::{IdAllocator, PlayerId},
    input::{GameCommand, Input},
    item::ItemRecord,
    notice::Notice,
};

use crate::{
    authority::ledger::Ledger,
    data::Arsenal,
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
            let magazine = spawn_item(&mut actor.commands, magazine, Some(&spec)).id();

            let loaded = Gun { well: Some(Well::latched(magazine, &spec)), ..default() };
            let item = spawn_item(&mut actor.commands, gun, Some(&spec)).insert(loaded).id();
            hands[*side].hold = Some(Hold { item, socket: Socket::Grip });
        }
    }
}
