//! The authority's side: who has which item, and where every round is.

pub mod judge;
mod ledger;
mod reachability;
pub mod recovery;
pub mod roll;
pub mod spoils;
pub mod stock;
mod takeover;

pub use ledger::Ledger;
pub use roll::pack_for_next_level;
pub use takeover::take_over;
