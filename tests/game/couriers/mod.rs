//! Several couriers in one app.

mod crew;
mod guns;
mod moving;
mod replaying;
mod together;
