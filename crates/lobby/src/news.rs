//! Turns the menu to the page that tells of what has happened.

use std::thread::JoinHandle;

use bevy::prelude::*;
use parapet_core::{
    data::Files,
    frame::Frame,
    input::GameCommand,
    mission::Won,
    notice::{Notice, as_sentence},
};
use parapet_menu::Panel;
use parapet_net::ConnectionEnded;
use parapet_profile::Profile;
use parapet_session::{Connected, Session};
use parapet_storage::log;

use crate::{page::MenuPage, state::Lobby};

pub fn begin_first_run(profile: Res<Profile>, mut lobby: ResMut<Lobby>, mut frame: ResMut<Frame>) {
    if profile.settings.is_new {
        lobby.turn_to(MenuPage::AskHeight, "");
        frame.commands.push(GameCommand::OpenMenu);
    }
}

pub fn report_clip(mut lobby: ResMut<Lobby>) {
    if let Some(Ok(saved)) = lobby.saving.take_if(|it| it.is_finished()).map(JoinHandle::join) {
        lobby.status = saved.map_or_else(as_sentence, |path| {
            format!("Saved as {}\n`parapet replay` shows it.", path.display())
        });
        log::say(&lobby.status);
    }
}

pub fn follow_session(
    (session, panel): (Res<Session>, Res<Panel>),
    (mut outcomes, mut partings): (MessageReader<Connected>, MessageReader<ConnectionEnded>),
    (mut lobby, mut frame): (ResMut<Lobby>, ResMut<Frame>),
    mut notices: MessageWriter<Notice>,
) {
    for Connected(outcome) in outcomes.read() {
        lobby.turn_to(MenuPage::Together, outcome.clone().err().unwrap_or_default());
        match outcome {
            // A host's next step is on the panel.
            Ok(()) if session.server.is_some() => frame.commands.push(GameCommand::OpenMenu),
            Err(why) if !panel.is_open() => _ = notices.write(Notice(why.clone())),
            _ => {}
        }
    }
    if let Some(ConnectionEnded(why)) = partings.read().next() {
        lobby.turn_to(MenuPage::Together, as_sentence(why));
    }
}

pub fn follow_results(
    (files, profile): (Res<Files>, Res<Profile>),
    mut wins: MessageReader<Won>,
    mut lobby: ResMut<Lobby>,
) {
    if files.is_changed() {
        lobby.contracts.forget_bests();
    }
    if matches!(lobby.current, MenuPage::Contracts(_) | MenuPage::Contract(_) | MenuPage::Endless) {
        lobby.contracts.look_up_bests(&files, &profile.progress);
    }
    if wins.read().count() > 0 {
        lobby.turn_to(MenuPage::Home, "");
    }
}
