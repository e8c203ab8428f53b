//! What players' hands do to guards, on every machine.

pub mod drag;
pub mod held;
pub mod rest;
pub mod wrench;
