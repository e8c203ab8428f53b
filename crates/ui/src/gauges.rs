//! The mass, health and both meters as lines of text, for the wrist and the flat screen.

use parapet_core::{
    avatar::{Mass, Meters},
    damage::Health,
};

/// Twelve letters wide.
pub fn gauges(mass: Mass, meters: Meters, health: &Health) -> [String; 4] {
    const STEPS: usize = 6;
    let bar = |name: &str, amount: f32| {
        let filled = "#".repeat((amount * STEPS as f32).ceil() as usize);
        format!("{name} {filled:.<STEPS$}")
    };
    let mass = format!("{mass:?}").to_uppercase();
    [
        format!("{mass:^12}"),
        bar("LIFE ", health.share()),
        bar("POWER", meters.power),
        bar("GLIDE", meters.glide_power),
    ]
}
