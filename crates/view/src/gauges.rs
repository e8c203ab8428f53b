//! The mass and both meters as lines of text, for the wrist and the flat screen.

use parapet_core::{Mass, Meters};

/// Twelve letters wide.
pub fn gauges(mass: Mass, meters: Meters) -> [String; 3] {
    const STEPS: usize = 6;
    let bar = |name: &str, amount: f32| {
        let filled = "#".repeat((amount * STEPS as f32).ceil() as usize);
        format!("{name} {filled:.<STEPS$}")
    };
    let mass = format!("{mass:?}").to_uppercase();
    [format!("{mass:^12}"), bar("POWER", meters.power), bar("GLIDE", meters.glide_power)]
}
