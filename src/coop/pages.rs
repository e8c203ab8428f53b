//! What the panel says and offers, for each state of the lobby.

use bevy::prelude::*;
use parapet_core::PlayerId;
use parapet_menu::{Page, Panel, layout};
use parapet_net::{Connection, Host, Invite, LocalGame, PlayerName, Request, Router};

use super::Lobby;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Top,
    LocalGames,
    Router,
    Partner(PlayerId),
    Removing(PlayerId),
    Leaving,
}

#[derive(Clone)]
pub enum Choice {
    Open(Place),
    Host,
    Paste,
    Join(Invite),
    Ask(LocalGame),
    Cancel,
    Copy,
    MapPort,
    Answer(Request, bool),
    GoTo(PlayerId),
    Remove(PlayerId),
    Leave,
}

struct Draft {
    title: String,
    text: String,
    buttons: Vec<(String, Choice)>,
}

impl Draft {
    fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), buttons: Vec::new() }
    }

    fn with(mut self, label: impl Into<String>, choice: Choice) -> Self {
        self.buttons.push((label.into(), choice));
        self
    }

    fn with_back(self) -> Self {
        self.with("Back", Choice::Open(Place::Top))
    }
}

pub fn show(
    mut lobby: ResMut<Lobby>,
    mut panel: ResMut<Panel>,
    me: Res<PlayerId>,
    connection: Option<Res<Connection>>,
    mut was_open: Local<bool>,
) {
    if std::mem::replace(&mut *was_open, panel.is_open()) && !panel.is_open() {
        lobby.turn_to(Place::Top, "");
    }
    let found = lobby.local_games.as_mut().map(|games| games.found());
    let host = lobby.server.as_ref().map(|server| &server.host);
    let request = host.and_then(|host| host.requests().into_iter().next());
    let mut draft = match (&lobby.errand, &connection, request, found) {
        (Some(errand), ..) if errand.can_be_cancelled => {
            Draft::new("Co-op", &errand.words).with("Cancel", Choice::Cancel)
        }
        (Some(errand), ..) => Draft::new("Co-op", &errand.words),
        (.., Some((request, name)), _) => asking(request, &name),
        (_, Some(connection), ..) => in_game(lobby.place, *me, connection, host),
        (.., Some(found)) => local_games(found),
        _ => solo(&lobby),
    };
    if !lobby.status.is_empty()
        && lobby.place == Place::Top
        && lobby.errand.is_none()
        && lobby.requests.is_empty()
    {
        draft.text.clone_from(&lobby.status);
    }
    let (buttons, choices) = draft.buttons.into_iter().unzip();
    lobby.choices = choices;
    panel.show(Page { title: draft.title, text: draft.text, buttons });
}

fn solo(lobby: &Lobby) -> Draft {
    let text = format!(
        "You are {}, playing solo. Hosting starts this level afresh, for up to four.",
        lobby.name()
    );
    let draft = Draft::new("Co-op", text)
        .with("Host a game", Choice::Host)
        .with("Paste an invite and join", Choice::Paste)
        .with("Find games on this network", Choice::Open(Place::LocalGames));
    let recent = lobby.memory.recent.iter();
    recent.fold(draft, |draft, (name, invite)| {
        draft.with(format!("Rejoin: {name}"), Choice::Join(invite.clone()))
    })
}

fn local_games(found: Vec<LocalGame>) -> Draft {
    let text = match found.is_empty() {
        true => "Looking... A game is listed once a friend on this network hosts one.",
        false => "Pick one, and its host will be asked to let you in.",
    };
    let listed = found.into_iter().take(layout::BUTTONS - 1);
    let draft = Draft::new("Games on this network", text);
    listed
        .fold(draft, |draft, game| draft.with(format!("Join: {}", game.host), Choice::Ask(game)))
        .with_back()
}

fn asking(request: Request, name: &PlayerName) -> Draft {
    Draft::new("Someone is at the door", format!("{name}, on your local network, asks to join."))
        .with("Turn them away", Choice::Answer(request, false))
        .with("Let them in", Choice::Answer(request, true))
}

fn in_game(place: Place, me: PlayerId, connection: &Connection, host: Option<&Host>) -> Draft {
    let partners = || connection.roster.iter().filter(|(player, _)| *player != me);
    let chosen = partners()
        .find(|(player, _)| [Place::Partner(*player), Place::Removing(*player)].contains(&place));
    match (place, chosen, host) {
        (Place::Removing(player), Some((_, name)), Some(_)) => Draft::new(
            format!("Remove {name}?"),
            "This also replaces the invite, so that they cannot come back.",
        )
        .with("Remove them", Choice::Remove(player))
        .with_back(),
        (_, Some((player, name)), _) => partner(*player, name, host.is_some()),
        (Place::Router, _, Some(host)) => router(host),
        (Place::Leaving, _, Some(_)) => {
            Draft::new("End the game?", "Everyone goes on alone from where they are.")
                .with("End it", Choice::Leave)
                .with_back()
        }
        _ => {
            let (title, text) = match host {
                Some(host) if !host.is_listed() => ("Hosting", "Send friends the invite."),
                Some(_) => (
                    "Hosting",
                    "Send friends the invite. Those on your network can find the game without it.",
                ),
                None => {
                    ("Co-op", "If you leave, your holsters and pouch are kept for when you rejoin.")
                }
            };
            let mut draft = Draft::new(title, text).with("Copy the invite", Choice::Copy);
            if host.is_some() {
                draft = draft.with("Friends on the internet...", Choice::Open(Place::Router));
            }
            for (player, name) in partners() {
                draft = draft
                    .with(format!("Partner: {name}..."), Choice::Open(Place::Partner(*player)));
            }
            match host {
                Some(_) => draft.with("End the game...", Choice::Open(Place::Leaving)),
                None => draft.with("Leave the game", Choice::Leave),
            }
        }
    }
}

fn partner(player: PlayerId, name: &PlayerName, is_host: bool) -> Draft {
    let mut draft =
        Draft::new(name.to_string(), "If you are left behind, you can go straight to them.")
            .with("Go to them", Choice::GoTo(player))
            .with_back();
    if is_host {
        draft = draft.with("Remove them from the game...", Choice::Open(Place::Removing(player)));
    }
    draft
}

fn router(host: &Host) -> Draft {
    let page = |text: String| Draft::new("Friends on the internet", text);
    match host.router() {
        Router::NotAsked => page(format!(
            "To reach you, they need your router to forward UDP port {} to this machine. Shall Parapet \
             ask it to, until the game ends? Only those with the invite will get in.",
            host.port()
        ))
        .with("Ask the router", Choice::MapPort),
        Router::Asking => page("Asking the router...".into()),
        Router::Open(address) => {
            page(format!("The port is open, at {address}. The invite now says so, so send it afresh."))
                .with("Copy the invite", Choice::Copy)
        }
        Router::Failed(advice) => page(advice).with("Ask again", Choice::MapPort),
    }
    .with_back()
}
