//! Co-op between real processes, over UDP on this machine's loopback address.

mod abuse;
mod guards;
mod joining;
mod moving;
mod panel;
pub mod party;
mod playing;
pub mod sharing;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some is for `robust` alone"))]
pub mod stepped;
mod surviving;
mod travelling;
