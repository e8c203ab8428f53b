//! The pages for playing together.

use parapet_core::id::PlayerId;
use parapet_menu::layout;
use parapet_net::{Connection, Host, JoinRequest, LocalGame, PlayerName, PortForwarding};
use parapet_profile::{CoopFile, Profile};
use parapet_session::{FIREWALL_NOTE, Session};

use crate::{
    page::{Choice, CoopChoice, MenuPage, PageBuilder},
    state::Lobby,
};

/// A page that cannot wait, wherever the player is in the menu.
pub fn urgent(session: &Session) -> Option<PageBuilder> {
    let request = session.host().and_then(|host| host.requests().into_iter().next());
    match (&session.connecting, request) {
        (Some(task), _) if task.can_be_cancelled => Some(
            PageBuilder::new("Co-op", task.words())
                .with("Cancel", Choice::Coop(CoopChoice::Cancel)),
        ),
        (Some(task), _) => Some(PageBuilder::new("Co-op", task.words())),
        (_, request) => request.map(asking),
    }
}

pub fn page(
    lobby: &mut Lobby,
    me: PlayerId,
    connection: Option<&Connection>,
    (profile, session): (&Profile, &Session),
) -> PageBuilder {
    let found = lobby.local_games.as_mut().map(|games| games.found());
    match (connection, found) {
        (Some(connection), _) => in_game(lobby.current, me, connection, session.host()),
        (_, Some(found)) => local_games(found),
        _ => solo(&profile.coop),
    }
}

fn solo(coop: &CoopFile) -> PageBuilder {
    let text = format!(
        "You are {}, playing solo. Hosting starts this level afresh, for up to four.",
        coop.name
    );
    let page = PageBuilder::new("Co-op", text)
        .with("Host a game", Choice::Coop(CoopChoice::Host))
        .with("Paste an invite and join", Choice::Coop(CoopChoice::Paste))
        .with("Find games on this network", Choice::Open(MenuPage::LocalGames));
    let recent = coop.recent.iter();
    recent.fold(page, |page, (name, invite)| {
        page.with(format!("Rejoin: {name}"), Choice::Coop(CoopChoice::Join(invite.clone())))
    })
}

fn local_games(found: Vec<LocalGame>) -> PageBuilder {
    let text = match found.is_empty() {
        true => "Looking... A game is listed once a friend on this network hosts one.",
        false => "Pick one, and its host will be asked to let you in.",
    };
    let listed = found.into_iter().take(layout::ROWS);
    let page = PageBuilder::new("Games on this network", text);
    listed.fold(page, |page, game| {
        page.with(format!("Join: {}", game.host), Choice::Coop(CoopChoice::Ask(game)))
    })
}

fn asking(request: JoinRequest) -> PageBuilder {
    let JoinRequest { name, code, .. } = &request;
    let text = format!(
        "{name}, on your local network, asks to join.\n\nTheir code is {code}\n\nLet them in only if they read out the same."
    );
    PageBuilder::new("Someone is at the door", text)
        .with("Turn them away", Choice::Coop(CoopChoice::Answer(request.clone(), false)))
        .with("Let them in", Choice::Coop(CoopChoice::Answer(request, true)))
}

fn in_game(
    current: MenuPage,
    me: PlayerId,
    connection: &Connection,
    host: Option<&Host>,
) -> PageBuilder {
    let partners = || connection.roster.iter().filter(|(player, _)| *player != me);
    let chosen = partners().find(|(player, _)| {
        [MenuPage::Partner(*player), MenuPage::Removing(*player)].contains(&current)
    });
    match (current, chosen, host) {
        (MenuPage::Removing(player), Some((_, name)), Some(_)) => PageBuilder::new(
            format!("Remove {name}?"),
            "This also replaces the invite, so that they cannot come back.",
        )
        .with("Remove them", Choice::Coop(CoopChoice::Remove(player))),
        (_, Some((player, name)), _) => partner(*player, name, host.is_some()),
        (MenuPage::Router, _, Some(host)) => router(host),
        (MenuPage::Leaving, _, Some(_)) => {
            PageBuilder::new("End the game?", "Everyone goes on alone from where they are.")
                .with("End it", Choice::Coop(CoopChoice::Leave))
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
            let mut page = PageBuilder::new(title, text)
                .with("Copy the invite", Choice::Coop(CoopChoice::Copy));
            if host.is_some() {
                page = page.with("Friends on the internet...", Choice::Open(MenuPage::Router));
            }
            for (player, name) in partners() {
                page = page
                    .with(format!("Partner: {name}..."), Choice::Open(MenuPage::Partner(*player)));
            }
            match host {
                Some(_) => page.with("End the game...", Choice::Open(MenuPage::Leaving)),
                None => page.with("Leave the game", Choice::Coop(CoopChoice::Leave)),
            }
        }
    }
}

fn partner(player: PlayerId, name: &PlayerName, is_host: bool) -> PageBuilder {
    let mut page =
        PageBuilder::new(name.to_string(), "If you are left behind, you can go straight to them.")
            .with("Go to them", Choice::Coop(CoopChoice::GoTo(player)));
    if is_host {
        page = page.with("Remove them from the game...", Choice::Open(MenuPage::Removing(player)));
    }
    page
}

fn router(host: &Host) -> PageBuilder {
    let page = |text: String| PageBuilder::new("Friends on the internet", text);
    match host.router() {
        PortForwarding::NotAsked => page(format!(
            "To reach you, they need your router to forward UDP port {} to this machine. Shall Parapet \
             ask it to, until the game ends? Only those with the invite will get in.",
            host.port()
        ))
        .with("Ask the router", Choice::Coop(CoopChoice::MapPort)),
        PortForwarding::Asking => page("Asking the router...".into()),
        PortForwarding::Open(address) => {
            page(format!("The port is open, at {address}. The invite now says so, so send it afresh."))
                .with("Copy the invite", Choice::Coop(CoopChoice::Copy))
        }
        PortForwarding::Failed(advice) => page(advice).with("Ask again", Choice::Coop(CoopChoice::MapPort)),
    }
}
