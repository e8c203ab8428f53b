//! How many of a partner's items are remembered, and for how long.

use super::*;
use crate::tests::{item_id, report_of};

#[test]
fn at_most_256_items_are_remembered() {
    let mut partner = Partner::default();
    for first in (0..300).step_by(20) {
        partner.receive(&report_of(1.0, first..first + 20), default());
    }
    assert_eq!(partner.items.len(), 256);
}

#[test]
fn an_item_that_is_no_longer_reported_is_forgotten() {
    let mut partner = Partner::default();
    for (seconds, item) in [(1.0, 0), (2.0, 1), (4.5, 2)] {
        partner.receive(&report_of(seconds, item..item + 1), default());
    }
    assert_eq!(partner.items.into_keys().collect::<Vec<_>>(), [1, 2].map(item_id));
}
