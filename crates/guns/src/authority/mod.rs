//! The authority's side: who has which item, and where every round is.

pub mod gadgets;
pub mod ledger;
pub mod loot;
mod reachability;
pub mod recovery;
pub mod roster;
pub mod supply;
pub mod support;
pub mod takeover;
pub mod validate;
