//! Does what the player has chosen on the panel.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_city::LevelSource;
use parapet_core::{Files, GameCommand, Measured, Seed, Settings};
use parapet_film::Reel;
use parapet_menu::Pressed;
use parapet_net::{Connection, InviteError, LocalGames, Parted};
use parapet_team::Regroup;
use serde_json::Value;

use super::{Choice, Errand, Lobby, Place, Purpose, clipboard::Clipboards, in_words};
use crate::{Start, game::Role, recording::save_clip, settings::changed};

#[derive(SystemParam)]
pub struct PresentGame<'w> {
    files: Res<'w, Files>,
    seed: Res<'w, Seed>,
    settings: Res<'w, Settings>,
    level: Res<'w, LevelSource>,
    reel: Res<'w, Reel>,
    connection: Option<Res<'w, Connection>>,
}

impl PresentGame<'_> {
    fn afresh(&self) -> Start {
        Start {
            files: self.files.clone(),
            seed: self.seed.0,
            difficulty: None,
            level: self.level.clone(),
            settings: self.settings.clone(),
            role: Role::Solo,
        }
    }
}

pub fn obey_presses(
    mut presses: MessageReader<Pressed>,
    mut lobby: ResMut<Lobby>,
    game: PresentGame,
    mut clipboards: Clipboards,
    mut commands: Commands,
) {
    if let Some(choice) = presses.read().last().and_then(|&Pressed(nth)| lobby.choice(nth)) {
        obey(choice, &mut lobby, &game, &mut clipboards, &mut commands);
    }
}

fn obey(
    choice: Choice,
    lobby: &mut Lobby,
    game: &PresentGame,
    clipboards: &mut Clipboards,
    commands: &mut Commands,
) {
    let files = game.files.clone();
    match (choice, lobby.server.as_mut().map(|server| &mut server.host)) {
        (Choice::Open(Place::LocalGames), _) => match LocalGames::look() {
            Ok(games) => (lobby.place, lobby.local_games) = (Place::LocalGames, Some(games)),
            Err(why) => lobby.status = format!("The network cannot be searched: {why}."),
        },
        (Choice::Open(place @ Place::Contracts(0)), _) => {
            let fault = lobby.contracts.read_list(&files);
            lobby.turn_to(place, fault);
        }
        (Choice::Open(place), _) => lobby.turn_to(place, ""),
        (Choice::Travel(level), _) => {
            lobby.commands.push(GameCommand::Travel(level));
            lobby.turn_to(Place::Home, "");
        }
        (Choice::Command(command), _) => lobby.commands.push(command),
        (Choice::All(choices), _) => {
            choices.into_iter().for_each(|it| obey(it, lobby, game, clipboards, commands))
        }
        (Choice::Set(changes), _) => lobby.set(&game.settings, changes),
        (Choice::Quit, _) => _ = commands.write_message(AppExit::Success),
        (Choice::SaveClip, _) => {
            let (start, stills) = (game.afresh(), game.reel.clip());
            lobby.saving = Some(std::thread::spawn(move || save_clip(&start, &stills)));
            lobby.status = "Saving...".into();
        }
        (Choice::DrawSeed, _) => {
            lobby.contracts.draw_seed();
            lobby.status.clear();
        }
        (Choice::TypeSeed, _) => {
            lobby.contracts.seed = 0;
            lobby.turn_to(Place::Typing(0), "");
        }
        (Choice::Digit(digit), _) => lobby.contracts.type_digit(digit),
        (Choice::CopySeed, _) => {
            lobby.status = match clipboards.write(lobby.contracts.seed.to_string()) {
                true => "The seed is on the clipboard.".into(),
                false => "There is no clipboard.".into(),
            }
        }
        (Choice::PasteSeed, _) => match clipboards
            .read()
            .unwrap_or_default()
            .trim()
            .trim_start_matches("endless-")
            .parse()
        {
            Ok(seed) => (lobby.contracts.seed, lobby.status) = (seed, String::new()),
            Err(_) => {
                lobby.status = "There is no seed on the clipboard. A seed is a whole number.".into()
            }
        },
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
            lobby.turn_to(Place::Together, status);
        }
        (Choice::GoTo(partner), _) => {
            commands.write_message(Regroup(partner));
            lobby.commands.push(GameCommand::CloseMenu);
        }
        (Choice::Leave, host) => {
            let verb = if host.is_some() { "ended" } else { "left" };
            commands.write_message(Parted(format!("you have {verb} the game")));
        }
        (Choice::MapPort, Some(host)) => host.map_port(),
        (Choice::Answer(request, is_granted), Some(host)) => host.answer(&request, is_granted),
        (Choice::Remove(player), Some(host)) => {
            host.remove(player);
            lobby.turn_to(Place::Together, "They are out. Earlier invites no longer work.");
        }
        (Choice::MapPort | Choice::Answer(..) | Choice::Remove(_), None) => {}
    }
}

pub fn keep_measurements(
    mut measured: MessageReader<Measured>,
    settings: Res<Settings>,
    mut lobby: ResMut<Lobby>,
) {
    if measured.read().count() > 0 {
        lobby.settings.save_measurements(&settings);
    }
}

impl Lobby {
    pub(super) fn set(&mut self, present: &Settings, changes: Vec<(&'static str, Value)>) {
        match changed(present, changes.clone()) {
            Ok(settings) => {
                let is_reseated = settings.seated_eye_height != present.seated_eye_height;
                self.commands.push(GameCommand::Settings(settings));
                self.commands.extend(is_reseated.then_some(GameCommand::Measure));
                self.settings.change(changes);
                // A first run that is cut short leaves no file, and so comes again.
                if !matches!(self.place, Place::AskHeight | Place::AskHand) {
                    self.settings.save();
                }
            }
            Err(cause) => self.status = in_words(cause),
        }
    }

    fn set_out(&mut self, purpose: Purpose) {
        self.errand = Some(Errand::start(purpose, self.memory.identity()));
        self.turn_to(Place::Together, "");
    }
}
