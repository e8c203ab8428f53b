//! The mouse and keyboard, which work the same hands and guns as a headset does.

mod handling;
pub mod keyboard;
mod reloading;
