//! Does what the player has chosen on the panel.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{Files, Seed, Settings};
use parapet_menu::{Panel, Pressed};
use parapet_net::{Connection, InviteError, LocalGames, Parted};
use parapet_team::Regroup;

use super::{Choice, Errand, Lobby, Place, Purpose, clipboard::Clipboards, in_words};
use crate::{
    Start,
    game::{Playing, Role},
};

#[derive(SystemParam)]
pub struct PresentGame<'w> {
    files: Res<'w, Files>,
    seed: Res<'w, Seed>,
    settings: Res<'w, Settings>,
    level: Res<'w, Playing>,
    connection: Option<Res<'w, Connection>>,
}

impl PresentGame<'_> {
    fn afresh(&self) -> Start {
        Start {
            files: self.files.clone(),
            seed: self.seed.0,
            difficulty: None,
            level: self.level.0.clone(),
            settings: self.settings.clone(),
            role: Role::Solo,
        }
    }
}

pub fn obey_presses(
    mut presses: MessageReader<Pressed>,
    (mut lobby, mut panel): (ResMut<Lobby>, ResMut<Panel>),
    game: PresentGame,
    mut clipboards: Clipboards,
    mut regroups: MessageWriter<Regroup>,
    mut partings: MessageWriter<Parted>,
) {
    let Some(choice) =
        presses.read().last().and_then(|&Pressed(nth)| lobby.choices.get(nth).cloned())
    else {
        return;
    };
    let (files, lobby) = (game.files.clone(), &mut *lobby);
    match (choice, lobby.server.as_mut().map(|server| &mut server.host)) {
        (Choice::Open(Place::LocalGames), _) => match LocalGames::look() {
            Ok(games) => (lobby.place, lobby.local_games) = (Place::LocalGames, Some(games)),
            Err(why) => lobby.status = format!("The network cannot be searched: {why}."),
        },
        (Choice::Open(place), _) => lobby.turn_to(place, ""),
        (Choice::Host, _) => {
            lobby.set_out(Purpose::Host(game.afresh().into(), lobby.hosting.clone()))
        }
        (Choice::Join(invite), _) => lobby.set_out(Purpose::Join(invite, files)),
        (Choice::Ask(found), _) => lobby.set_out(Purpose::Ask(found, files)),
        (Choice::Paste, _) => match clipboards.read().unwrap_or_default().parse() {
            Ok(invite) => lobby.set_out(Purpose::Join(invite, files)),
            Err(InviteError::NotAnInvite) => {
                lobby.status = "There is no invite on the clipboard. Copy one first.".into()
            }
            Err(error) => lobby.status = in_words(error),
        },
        (Choice::Cancel, _) => lobby.errand = None,
        (Choice::Copy, host) => {
            let guests = game.connection.as_ref().map(|connection| connection.invite.clone());
            let invite = host
                .map(|host| host.invite())
                .or(guests)
                .map(|it| it.to_string())
                .unwrap_or_default();
            let status = match clipboards.write(invite.clone()) {
                true => "The invite is on the clipboard.".into(),
                false => format!("There is no clipboard. The invite is {invite}"),
            };
            lobby.turn_to(Place::Top, status);
        }
        (Choice::GoTo(partner), _) => {
            regroups.write(Regroup(partner));
            panel.close();
        }
        (Choice::Leave, host) => {
            let verb = if host.is_some() { "ended" } else { "left" };
            partings.write(Parted(format!("you have {verb} the game")));
        }
        (Choice::MapPort, Some(host)) => host.map_port(),
        (Choice::Answer(request, is_granted), Some(host)) => host.answer(request, is_granted),
        (Choice::Remove(player), Some(host)) => {
            host.remove(player);
            lobby.turn_to(Place::Top, "They are out. Earlier invites no longer work.");
        }
        (Choice::MapPort | Choice::Answer(..) | Choice::Remove(_), None) => {}
    }
}

impl Lobby {
    fn set_out(&mut self, purpose: Purpose) {
        self.errand = Some(Errand::start(purpose, self.name().clone()));
        self.turn_to(Place::Top, "");
    }
}
