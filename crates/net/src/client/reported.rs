//! What this player last reported of each item.

use std::collections::BTreeMap;

use parapet_core::id::Id;

use crate::report::ItemReport;

/// What was last said of each item, and when that changed.
#[derive(Default)]
pub struct Reported {
    pub(super) items: BTreeMap<Id, (ItemReport, f64)>,
    pub(super) last_reminder: f64,
}
