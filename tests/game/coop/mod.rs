//! Co-op between real processes, over UDP on this machine's loopback address.

mod abuse;
mod approving;
mod claims;
mod guards;
mod identity;
mod joining;
mod memory;
mod moving;
mod panel;
pub mod party;
mod playing;
mod rules;
pub mod sharing;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some is for `robust` alone"))]
pub mod stepped;
mod surviving;
mod things;
mod travelling;
