//! Plays the real game with no window. It is one binary, since each takes long to link.

mod body;
mod city;
mod combat;
mod comfort;
mod command;
#[cfg(feature = "view")]
mod controllers;
mod coop;
mod couriers;
mod flat;
mod guards;
mod guns;
mod hands;
mod harness;
mod keeping;
#[cfg(feature = "view")]
mod look;
mod measure;
mod missions;
mod movement;
mod process;
mod robust;
mod skeleton;
mod staging;
mod stealth;
mod targets;
mod tracking;
