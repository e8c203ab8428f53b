//! Which announcements are listed. They are made up here, and nothing is sent.

use super::*;

/// Each game is given as its addresses, with commas between them.
fn listed(games: &[&str]) -> Vec<LocalGame> {
    let events = games.iter().enumerate().map(|(nth, &ips)| {
        let service = ServiceInfo::new(SERVICE, &nth.to_string(), "a.local.", ips, 1, None);
        ServiceEvent::ServiceResolved(service.unwrap().as_resolved_service().into())
    });
    let mut found = BTreeMap::new();
    LocalGames::note(&mut found, events);
    found.into_values().collect()
}

#[test]
fn at_most_32_games_are_listed() {
    assert_eq!(listed(&["10.0.0.1"; 33]).len(), 32);
}

#[test]
fn a_listing_never_leads_beyond_the_local_network() {
    let near =
        LocalGame { host: PlayerName::default(), addresses: vec![([10, 0, 0, 1], 1).into()] };
    assert_eq!(listed(&["192.0.2.1", "192.0.2.1,10.0.0.1"]), [near]);
}

#[test]
fn a_listing_has_at_most_four_addresses() {
    assert_eq!(listed(&["10.0.0.1,10.0.0.2,10.0.0.3,10.0.0.4,10.0.0.5"])[0].addresses.len(), 4);
}
