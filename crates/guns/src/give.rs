//! The command that puts a loaded gun in a hand.

use bevy::prelude::*;
use parapet_core::{Avatar, GameCommand, GameCommands, ItemRecord, Notice, Socket};

use crate::{
    Arsenal, Gun, Hands, Spec,
    authority::Ledger,
    hands::Hold,
    items::{Acts, spawn_item},
    mechanism::well::Well,
};

pub fn obey_give(
    game_commands: Res<GameCommands>,
    arsenal: Res<Arsenal>,
    mut ledger: ResMut<Ledger>,
    player: Single<(&mut Hands, &Avatar)>,
    mut notices: MessageWriter<Notice>,
    mut acts: Acts,
) {
    let (mut hands, avatar) = player.into_inner();
    for command in game_commands.iter() {
        let GameCommand::Give { side, gun: name } = command else {
            continue;
        };
        let Some(spec) = arsenal.get(name).cloned().map(Spec) else {
            notices.write(Notice(format!("There is no gun named `{name}`.")));
            continue;
        };
        let ids = [acts.ids.mint(), acts.ids.mint()];
        let pose = avatar.hands[*side].pose;
        let [gun, magazine]: [ItemRecord; 2] =
            ledger.issue_gun(ids, name, &spec, acts.carried(), pose);
        let magazine = spawn_item(&mut acts.commands, magazine, Some(&spec)).id();
        let mut loaded = Gun::default();
        loaded.well = Some(Well::latched(magazine, &spec));
        let item = spawn_item(&mut acts.commands, gun, Some(&spec)).insert(loaded).id();
        hands[*side].hold = Some(Hold { item, socket: Socket::Grip });
    }
}
