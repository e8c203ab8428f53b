//! The pages for playing together.

use parapet_core::PlayerId;
use parapet_menu::layout;
use parapet_net::{Connection, Host, LocalGame, PlayerName, Request, Router};

use super::{Choice, Draft, Lobby, Place};
use crate::serve::FIREWALL_NOTE;

/// A page that cannot wait, wherever the player is in the menu.
pub fn urgent(lobby: &Lobby) -> Option<Draft> {
    let request =
        lobby.server.as_ref().and_then(|server| server.host.requests().into_iter().next());
    match (&lobby.errand, request) {
        (Some(errand), _) if errand.can_be_cancelled => {
            Some(Draft::new("Co-op", errand.words()).with("Cancel", Choice::Cancel))
        }
        (Some(errand), _) => Some(Draft::new("Co-op", errand.words())),
        (_, request) => request.map(asking),
    }
}

pub fn page(lobby: &mut Lobby, me: PlayerId, connection: Option<&Connection>) -> Draft {
    let found = lobby.local_games.as_mut().map(|games| games.found());
    let host = lobby.server.as_ref().map(|server| &server.host);
    match (connection, found) {
        (Some(connection), _) => in_game(lobby.place, me, connection, host),
        (_, Some(found)) => local_games(found),
        _ => solo(lobby),
    }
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
    let listed = found.into_iter().take(layout::ROWS);
    let draft = Draft::new("Games on this network", text);
    listed.fold(draft, |draft, game| draft.with(format!("Join: {}", game.host), Choice::Ask(game)))
}

fn asking(request: Request) -> Draft {
    let Request { name, code, .. } = &request;
    let text = format!(
        "{name}, on your local network, asks to join.\n\nTheir code is {code}\n\nLet them in only if they read out the same."
    );
    Draft::new("Someone is at the door", text)
        .with("Turn them away", Choice::Answer(request.clone(), false))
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
        .with("Remove them", Choice::Remove(player)),
        (_, Some((player, name)), _) => partner(*player, name, host.is_some()),
        (Place::Router, _, Some(host)) => router(host),
        (Place::Leaving, _, Some(_)) => {
            Draft::new("End the game?", "Everyone goes on alone from where they are.")
                .with("End it", Choice::Leave)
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
            let firewall = FIREWALL_NOTE.filter(|_| host.is_some() && partners().count() == 0);
            let text = [text].into_iter().chain(firewall).collect::<Vec<_>>().join(" ");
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
            .with("Go to them", Choice::GoTo(player));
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
}
