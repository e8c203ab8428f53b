//! What a courier can do at default mass, read from the players' own tuning.
//!
//! Other crates own these files and report their unknown fields. This picks out a few values.

use parapet_core::{
    curve::Curve,
    data::{DataError, Files},
    units::*,
};
use serde::Deserialize;

/// In metres and seconds.
#[derive(Clone, Copy, Default)]
pub struct CourierAbilities {
    pub radius: f32,
    pub gravity: f32,
    pub walk_speed: f32,
    sprint_speed: f32,
    sprint_blend: f32,
    pub jump_speed: f32,
    pub highest_vault: f32,
    /// From the feet to a ledge that can be pulled up onto.
    pub ledge_reach: f32,
    pub pull_speed: f32,
    /// Over the edge, at the top of a pull-up.
    pub step_speed: f32,
    pub ladder_speed: f32,
    pub widest_rung_gap: f32,
    pub thickest_rung: f32,
    /// The fastest that does no damage.
    safe_landing: f32,
}

impl CourierAbilities {
    pub fn load(files: &Files) -> Result<Self, DataError> {
        let BodyFile { radius } = files.ron("tuning/body.ron")?;
        let mass: MassFile = files.ron("tuning/mass_default.ron")?;
        let MovementFile { sprint_blend, ledge } = files.ron("tuning/movement.ron")?;
        let ClimbingFile { shapes, stick, vault } = files.ron("tuning/climbing.ron")?;
        let CombatFile { fall } = files.ron("tuning/combat.ron")?;
        let (gravity, jump_speed) = match mass.gravity {
            Gravity::Falls(gravity) if gravity.0 > 0.0 => (gravity.0, mass.jump_speed.0),
            // With no arc to predict, there are no jumps.
            _ => (1.0, 0.0),
        };
        Ok(Self {
            radius: radius.0,
            gravity,
            walk_speed: mass.walk_speed.0,
            sprint_speed: mass.sprint_speed.0,
            sprint_blend: sprint_blend.0,
            jump_speed,
            highest_vault: vault.highest.0,
            ledge_reach: ledge.highest.0,
            // A pull-up eases from the one to the other.
            pull_speed: ledge.pull_speed.0.midpoint(ledge.step_speed.0),
            step_speed: ledge.step_speed.0,
            ladder_speed: stick.speed.0,
            widest_rung_gap: stick.stride.0 + stick.search.0,
            thickest_rung: shapes.thickest_rod.0,
            safe_landing: fall.damage_by_speed.start(),
        })
    }

    pub fn jump_height(&self) -> f32 {
        self.jump_speed.powi(2) / (2.0 * self.gravity)
    }

    pub fn highest_climb(&self) -> f32 {
        self.jump_height() + self.ledge_reach
    }

    /// Below the take-off, even for a fall from the top of a jump.
    pub fn deepest_safe_drop(&self) -> f32 {
        self.safe_landing.powi(2) / (2.0 * self.gravity) - self.jump_height()
    }

    pub fn fall_time(&self, depth: f32) -> f32 {
        (2.0 * depth.max(0.0) / self.gravity).sqrt()
    }

    /// From leaving the ground at that upward speed to coming down `rise` higher.
    pub fn air_time(&self, leap: f32, rise: f32) -> Option<f32> {
        let square = leap * leap - 2.0 * self.gravity * rise;
        (square >= 0.0).then(|| (leap + square.sqrt()) / self.gravity)
    }

    /// At the end of a sprint of that length, from rest.
    pub fn speed_after(&self, run_up: f32) -> f32 {
        let gain = (self.sprint_speed - self.walk_speed).max(0.0);
        let acceleration = gain / self.sprint_blend.max(f32::EPSILON);
        (self.walk_speed.powi(2) + 2.0 * acceleration * run_up).sqrt().min(self.sprint_speed)
    }
}

#[derive(Deserialize)]
struct BodyFile {
    radius: Metres,
}

#[derive(Deserialize)]
struct MassFile {
    walk_speed: MetresPerSecond,
    sprint_speed: MetresPerSecond,
    jump_speed: MetresPerSecond,
    gravity: Gravity,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Gravity {
    Falls(MetresPerSecondSquared),
    Floats {},
}

#[derive(Deserialize)]
struct MovementFile {
    sprint_blend: Seconds,
    ledge: Ledge,
}

#[derive(Deserialize)]
struct Ledge {
    highest: Metres,
    pull_speed: MetresPerSecond,
    step_speed: MetresPerSecond,
}

#[derive(Deserialize)]
struct ClimbingFile {
    shapes: Shapes,
    stick: Stick,
    vault: Vault,
}

#[derive(Deserialize)]
struct Shapes {
    thickest_rod: Metres,
}

#[derive(Deserialize)]
struct Stick {
    stride: Metres,
    search: Metres,
    speed: MetresPerSecond,
}

#[derive(Deserialize)]
struct Vault {
    highest: Metres,
}

#[derive(Deserialize)]
struct CombatFile {
    fall: Fall,
}

#[derive(Deserialize)]
struct Fall {
    damage_by_speed: Curve<MetresPerSecond, HitPoints>,
}
