//! What a hand can climb by: the level's shapes, and a partner's hand.

mod find;
pub mod offer;
pub mod partner;
mod place;

pub use find::HoldFinder;
pub use place::Place;
