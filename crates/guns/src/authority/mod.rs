//! The authority's side: who has which item, and where every round is.

pub mod judge;
mod ledger;
pub mod spoils;
pub mod stock;

pub use ledger::Ledger;
