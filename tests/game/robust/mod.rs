//! Damaged and oversized input, and saves that go wrong. A shell's limits bring those about.
#![cfg(target_os = "linux")]

mod damage;
mod files;
mod limits;
mod messages;
mod saving;

/// A `ulimit` that lets a small level be played, and little more.
const MEMORY_CAP: &str = "ulimit -d 400000";
