//! Several couriers in one app.

pub mod crew;
mod guns;
mod moving;
mod replaying;
mod together;
