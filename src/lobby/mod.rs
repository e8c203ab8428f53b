//! What the menu offers: contracts, settings, and hosting, joining and leaving a game.

mod choices;
mod clipboard;
mod contracts;
mod errand;
mod key;
mod memory;
mod pages;
mod switch;

use std::{path::PathBuf, thread::JoinHandle};

use bevy::prelude::*;
use parapet_core::{Controls, Device, Files, Frame, GameCommand, Notice};
use parapet_menu::Panel;
use parapet_net::{Connection, Invite, LocalGames, Parted, PlayerName, Request};

use contracts::Contracts;
use errand::{Errand, Purpose};
pub use memory::Memory;
use pages::{Choice, Place};
pub use switch::falling_back;

use crate::{
    Error, Start,
    cli::{Hosting, Options},
    results::Results,
    serve::Server,
    settings::SettingsFile,
};

/// The level where the game opens.
pub const HIDEOUT: &str = "hideout";

#[derive(Resource)]
pub struct Lobby {
    memory: Memory,
    contracts: Contracts,
    pub settings: SettingsFile,
    /// The last two minutes, on their way to a file.
    saving: Option<JoinHandle<Result<PathBuf, Error>>>,
    /// For the next frame, so that a recording has them.
    commands: Vec<GameCommand>,
    hosting: Hosting,
    server: Option<Server>,
    errand: Option<Errand>,
    /// While the list is on the panel.
    local_games: Option<LocalGames>,
    place: Place,
    /// What came of the last choice.
    status: String,
    /// What each button on the panel does.
    choices: Vec<Choice>,
    /// Those that the host has been told of.
    requests: Vec<Request>,
}

impl Lobby {
    pub fn new(
        memory: Memory,
        results: Results,
        settings: SettingsFile,
        options: &Options,
    ) -> Self {
        let (server, errand, local_games, status, choices, requests) = default();
        let place = if settings.is_new { Place::AskHeight } else { Place::Home };
        Self {
            memory,
            contracts: Contracts::new(results),
            commands: settings.is_new.then_some(GameCommand::OpenMenu).into_iter().collect(),
            settings,
            saving: None,
            hosting: options.hosting.clone(),
            server,
            errand,
            local_games,
            place,
            status,
            choices,
            requests,
        }
    }

    /// Starts a server for that game, prints its invite, and joins it.
    pub fn host(&mut self, start: Start) -> Result<Start, Error> {
        let purpose = Purpose::Host(start.into(), self.hosting.clone());
        let (start, server) = purpose.carry_out(&self.memory.identity(), &default(), drop)?;
        server.iter().try_for_each(Server::print_invite)?;
        self.server = server;
        Ok(start)
    }

    pub fn join(&mut self, invite: &Invite, files: Files) -> Result<Start, Error> {
        let mut said = None;
        Start::join_as(invite, files, &self.memory.identity(), &default(), |percent| {
            if said.replace(percent / 10) != said {
                crate::log::say(errand::receiving(percent));
            }
        })
    }

    pub fn install(self, app: &mut App) {
        // A press is read before the page that it was made on is replaced.
        let steps = (
            close_on_escape,
            pages::take_key,
            choices::obey_presses,
            choices::keep_measurements,
            report_saving,
            errand::finish,
            remember_game,
            note_parting,
            tell_of_requests,
            contracts::remember_lessons,
            contracts::watch_rules,
            contracts::debrief,
            pages::show,
        );
        app.insert_resource(self)
            .add_systems(PreUpdate, pass_on_commands)
            .add_systems(PostUpdate, steps.chain().before(switch::go_on_alone));
    }

    fn name(&self) -> &PlayerName {
        &self.memory.name
    }

    fn turn_to(&mut self, place: Place, status: impl Into<String>) {
        (self.place, self.status, self.local_games) = (place, status.into(), None);
    }

    /// Stopping takes a moment, which a headset must not wait for.
    fn stop_server(&mut self) {
        if let Some(server) = self.server.take() {
            std::thread::spawn(move || drop(server));
        }
    }
}

/// As a sentence.
fn in_words(cause: impl ToString) -> String {
    let cause = cause.to_string();
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn pass_on_commands(mut lobby: ResMut<Lobby>, mut frame: ResMut<Frame>) {
    frame.commands.append(&mut lobby.commands);
}

/// The Escape that has just opened the menu does not count, nor one that ends the wait for a key.
fn close_on_escape(
    keys: If<Res<ButtonInput<KeyCode>>>,
    (controls, panel): (Res<Controls>, Res<Panel>),
    mut lobby: ResMut<Lobby>,
    mut was_open: Local<bool>,
) {
    if std::mem::replace(&mut *was_open, panel.is_open())
        && controls.device == Device::Flat
        && keys.just_pressed(KeyCode::Escape)
        && !matches!(lobby.place, Place::Key(_))
    {
        lobby.commands.push(GameCommand::CloseMenu);
    }
}

fn report_saving(mut lobby: ResMut<Lobby>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(lobby.settings.faults.drain(..).map(Notice));
    if let Some(Ok(saved)) = lobby.saving.take_if(|it| it.is_finished()).map(JoinHandle::join) {
        lobby.status = saved.map_or_else(in_words, |path| {
            format!("Saved as {}\n`parapet replay` shows it.", path.display())
        });
        crate::log::say(&lobby.status);
    }
}

fn note_parting(mut partings: MessageReader<Parted>, mut lobby: ResMut<Lobby>) {
    if let Some(Parted(why)) = partings.read().next() {
        lobby.stop_server();
        lobby.turn_to(Place::Together, in_words(why));
    }
}

fn remember_game(
    mut lobby: ResMut<Lobby>,
    connection: Option<Res<Connection>>,
    mut notices: MessageWriter<Notice>,
) {
    let Lobby { memory, server, .. } = &mut *lobby;
    if let Some(connection) = connection {
        let first = connection.roster.first().map(|(_, name)| name);
        memory.note(first.filter(|_| server.is_none()).map(|name| (name, &connection.invite)));
    }
    notices.write_batch(memory.fault.take().map(Notice));
}

fn tell_of_requests(mut lobby: ResMut<Lobby>, mut notices: MessageWriter<Notice>) {
    let requests = lobby.server.as_ref().map(|server| server.host.requests()).unwrap_or_default();
    for Request { name, .. } in requests.iter().filter(|it| !lobby.requests.contains(it)) {
        notices.write(Notice(format!("{name} asks to join. Open the menu to answer.")));
    }
    lobby.requests = requests;
}
