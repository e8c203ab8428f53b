//! Co-op between real processes, over UDP on this machine's loopback address.

mod guards;
mod joining;
mod moving;
mod party;
mod playing;
