//! Which of a player's claims and reports the server accepts, and how many it keeps.

use parapet_core::authority::Claim;

use super::*;
use crate::{
    server::tests::Rig,
    tests::{item_id, report_of},
};

fn with_player() -> (Rig, Peer) {
    let mut rig = Rig::new();
    let peer = rig.join(None);
    (rig, peer)
}

/// How many of them reach the authority.
fn claim(rig: &mut Rig, peer: Peer, count: usize) -> usize {
    rig.hear(peer, ToServer::Claims(vec![Claim::Stranded; count]));
    rig.resource_mut::<Messages<Claimed>>().drain().count()
}

/// The times of those that then wait to be passed on.
fn report(rig: &mut Rig, peer: Peer, times: &[f64]) -> Vec<f64> {
    times.iter().for_each(|&it| rig.hear(peer, ToServer::Report(report_of(it, 0..0).into())));
    rig.client(peer).unwrap().reports.iter().map(Report::seconds).collect()
}

#[test]
fn claims_beyond_1500_in_a_second_are_not_judged() {
    let (mut rig, peer) = with_player();
    assert_eq!(claim(&mut rig, peer, 1500), 1500);
    rig.resource_mut::<Clock>().time += 1.0;
    assert_eq!([1000, 500, 1].map(|count| claim(&mut rig, peer, count)), [1000, 500, 0]);
    assert!(rig.client(peer).is_none());
}

#[test]
fn claims_count_only_once_a_player_has_arrived_in_this_level_at_a_finite_time() {
    let (mut rig, peer) = with_player();
    rig.change_level();
    for (epoch, seconds, judged) in [(0, 5.0, 0), (1, f64::NAN, 0), (1, 5.0, 1)] {
        rig.hear(peer, ToServer::Arrived { epoch, seconds });
        assert_eq!(claim(&mut rig, peer, 1), judged, "epoch {epoch} at {seconds}");
    }
}

#[test]
fn reports_from_the_last_level_are_passed_over() {
    let (mut rig, peer) = with_player();
    rig.change_level();
    assert!(report(&mut rig, peer, &[3.0]).is_empty());
    rig.hear(peer, ToServer::Arrived { epoch: 1, seconds: 5.0 });
    assert_eq!(report(&mut rig, peer, &[4.0, 6.0]), [6.0]);
}

#[test]
fn a_repeated_report_is_passed_on_once_and_a_late_one_is_not_the_newest() {
    let (mut rig, peer) = with_player();
    assert_eq!(report(&mut rig, peer, &[2.0, 2.0, 1.0]), [2.0, 1.0]);
    assert_eq!(rig.client(peer).unwrap().newest.as_ref().unwrap().seconds(), 2.0);
}

#[test]
fn only_the_last_three_reports_are_passed_on() {
    let (mut rig, peer) = with_player();
    assert_eq!(report(&mut rig, peer, &[1.0, 2.0, 3.0, 4.0]), [2.0, 3.0, 4.0]);
}

#[test]
fn only_the_last_24_items_that_a_player_named_are_kept_for_a_newcomer() {
    let (mut rig, peer) = with_player();
    rig.hear(peer, ToServer::Report(report_of(1.0, 20..40).into()));
    rig.hear(peer, ToServer::Report(report_of(2.0, 0..20).into()));
    let kept = rig.client(peer).unwrap().newest.take().unwrap().items;
    assert!(kept.iter().map(|item| item.id).eq((0..24).map(item_id)));
}

#[test]
fn a_player_who_stops_reporting_has_stalled() {
    let (mut rig, peer) = with_player();
    let stalled = |rig: &mut Rig| rig.query::<&Stalled>().iter(rig).count();
    report(&mut rig, peer, &[1.0]);
    assert_eq!(stalled(&mut rig), 0);
    rig.client(peer).unwrap().heard_at -= STALLED_AFTER * 2;
    rig.step();
    assert_eq!(stalled(&mut rig), 1);
}
