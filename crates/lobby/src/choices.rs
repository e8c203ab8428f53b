//! Does what the player has chosen on the panel.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{frame::Frame, input::GameCommand, notice::as_sentence, timing::Hardware};
use parapet_game::PresentGame;
use parapet_menu::Pressed;
use parapet_net::{Connection, ConnectionEnded, InviteError, LocalGames};
use parapet_profile::Profile;
use parapet_replay::ReplayBuffer;
use parapet_session::{ConnectTask, Purpose, Session};
use parapet_storage::folders;
use serde_json::Value;

use crate::{
    clipboard::Clipboards,
    page::{Choice, CoopChoice, MenuPage, SeedChoice},
    state::Lobby,
};

/// Whatever a choice can act on.
#[derive(SystemParam)]
pub struct Menu<'w, 's> {
    pub lobby: ResMut<'w, Lobby>,
    pub game: PresentGame<'w, 's>,
    profile: ResMut<'w, Profile>,
    session: ResMut<'w, Session>,
    /// Commands go in with the next frame, so that a recording has them.
    frame: ResMut<'w, Frame>,
    buffer: Res<'w, ReplayBuffer>,
    hardware: Res<'w, Hardware>,
    connection: Option<Res<'w, Connection>>,
    clipboards: Clipboards<'w>,
    commands: Commands<'w, 's>,
}

pub fn apply_presses(mut presses: MessageReader<Pressed>, mut menu: Menu) {
    if let Some(choice) = presses.read().last().and_then(|&Pressed(nth)| menu.lobby.choice(nth)) {
        menu.apply(choice);
    }
}

impl Menu<'_, '_> {
    fn apply(&mut self, choice: Choice) {
        match choice {
            Choice::Open(page) => self.open(page),
            Choice::Travel(level) => {
                self.frame.commands.push(GameCommand::Travel(level));
                self.open(MenuPage::Home);
            }
            Choice::Command(command) => self.frame.commands.push(command),
            Choice::All(choices) => choices.into_iter().for_each(|it| self.apply(it)),
            Choice::Set(changes) => self.change_settings(changes),
            Choice::Quit => _ = self.commands.write_message(AppExit::Success),
            Choice::SaveClip => self.save_clip(),
            Choice::Seed(choice) => self.choose_seed(choice),
            Choice::Coop(choice) => self.play_together(choice),
        }
    }

    fn open(&mut self, page: MenuPage) {
        let lobby = &mut *self.lobby;
        match page {
            MenuPage::LocalGames => match LocalGames::look() {
                Ok(games) => (lobby.current, lobby.local_games) = (page, Some(games)),
                Err(why) => lobby.status = format!("The network cannot be searched: {why}."),
            },
            MenuPage::Contracts(0) => {
                let fault = lobby.contracts.read_list(&self.game.files);
                lobby.turn_to(page, fault);
            }
            _ => lobby.turn_to(page, ""),
        }
    }

    pub fn change_settings(&mut self, changes: Vec<(&'static str, Value)>) {
        let present = &self.game.settings;
        match present.with_fields(changes.clone()) {
            Ok(settings) => {
                let is_reseated = settings.seated_eye_height != present.seated_eye_height;
                self.frame.commands.push(GameCommand::Settings(settings));
                self.frame.commands.extend(is_reseated.then_some(GameCommand::Measure));
                self.profile.settings.change(changes);
                // A first run that is cut short leaves no file, and so comes again.
                if !matches!(self.lobby.current, MenuPage::AskHeight | MenuPage::AskHand) {
                    self.profile.settings.save();
                }
            }
            Err(cause) => self.lobby.status = as_sentence(cause),
        }
    }

    fn save_clip(&mut self) {
        let Some(folder) = folders::clips() else {
            return self.lobby.status = "You have no data folder.".into();
        };
        let (start, keyframes) = (self.game.afresh().to_record(), self.buffer.clip());
        let hardware = self.hardware.clone();
        let save = move || parapet_replay::save_clip(&folder, &start, &keyframes, hardware);
        (self.lobby.saving, self.lobby.status) =
            (Some(std::thread::spawn(save)), "Saving...".into());
    }

    fn choose_seed(&mut self, choice: SeedChoice) {
        let Lobby { contracts, status, .. } = &mut *self.lobby;
        match choice {
            SeedChoice::Draw => {
                contracts.draw_seed();
                status.clear();
            }
            SeedChoice::Type => {
                contracts.seed = 0;
                self.open(MenuPage::Typing(0));
            }
            SeedChoice::Digit(digit) => contracts.type_digit(digit),
            SeedChoice::Copy => {
                *status = match self.clipboards.write(contracts.seed.to_string()) {
                    true => "The seed is on the clipboard.".into(),
                    false => "There is no clipboard.".into(),
                }
            }
            SeedChoice::Paste => {
                let text = self.clipboards.read().unwrap_or_default();
                match text.trim().trim_start_matches("endless-").parse() {
                    Ok(seed) => (contracts.seed, *status) = (seed, String::new()),
                    Err(_) => {
                        *status =
                            "There is no seed on the clipboard. A seed is a whole number.".into()
                    }
                }
            }
        }
    }

    fn play_together(&mut self, choice: CoopChoice) {
        let files = self.game.files.clone();
        match (choice, self.session.server.as_mut().map(|server| &mut server.host)) {
            (CoopChoice::Host, _) => {
                self.connect(Purpose::Host(self.game.afresh().into(), self.session.options.clone()))
            }
            (CoopChoice::Join(invite), _) => self.connect(Purpose::Join(invite, files)),
            (CoopChoice::Ask(found), _) => self.connect(Purpose::Ask(found, files)),
            (CoopChoice::Paste, _) => match self.clipboards.read().unwrap_or_default().parse() {
                Ok(invite) => self.connect(Purpose::Join(invite, files)),
                Err(InviteError::NotAnInvite) => {
                    self.lobby.status =
                        "There is no invite on the clipboard. Copy one first.".into()
                }
                Err(error) => self.lobby.status = as_sentence(error),
            },
            (CoopChoice::Cancel, _) => self.session.connecting = None,
            (CoopChoice::Copy, host) => {
                let guests = self.connection.as_ref().map(|connection| connection.invite.clone());
                let invite = host.map(|host| host.invite()).or(guests);
                let invite = invite.map(|it| it.to_string()).unwrap_or_default();
                let status = match self.clipboards.write(invite.clone()) {
                    true => "The invite is on the clipboard.".into(),
                    false => format!("There is no clipboard. The invite is {invite}"),
                };
                self.lobby.turn_to(MenuPage::Together, status);
            }
            (CoopChoice::GoTo(partner), _) => {
                self.frame.commands.extend([GameCommand::Regroup(partner), GameCommand::CloseMenu])
            }
            (CoopChoice::Leave, host) => {
                let verb = if host.is_some() { "ended" } else { "left" };
                self.commands.write_message(ConnectionEnded(format!("you have {verb} the game")));
            }
            (CoopChoice::MapPort, Some(host)) => host.map_port(),
            (CoopChoice::Answer(request, is_granted), Some(host)) => {
                host.answer(&request, is_granted)
            }
            (CoopChoice::Remove(player), Some(host)) => {
                host.remove(player);
                let status = "They are out. Earlier invites no longer work.";
                self.lobby.turn_to(MenuPage::Together, status);
            }
            (CoopChoice::MapPort | CoopChoice::Answer(..) | CoopChoice::Remove(_), None) => {}
        }
    }

    fn connect(&mut self, purpose: Purpose) {
        self.session.connecting = Some(ConnectTask::start(purpose, self.profile.coop.identity()));
        self.open(MenuPage::Together);
    }
}
