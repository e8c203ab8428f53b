//! What every route needs.

pub use bevy::prelude::*;
use parapet::Standing;

pub use parapet_autopilot::{Arrival, Landing, Outcome, Pace, Pilot, geometry::*};
pub use parapet_core::{Action, Id, Mass, Mode, Side};

pub use crate::harness::*;

/// Degrees by which a guard is turned away once their back is turned.
pub const BACK_TURNED: f32 = 110.0;
/// Metres within which to look for guards in the open.
pub const RANGE: f32 = 40.0;

pub const fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn reversed<const N: usize>(mut points: [Vec3; N]) -> [Vec3; N] {
    points.reverse();
    points
}

pub fn is_won(pilot: &Pilot) -> bool {
    pilot.mission().unwrap().state == Standing::Won
}

/// Waits that long at most, and prints the run's figures.
pub async fn expect_win(pilot: &mut Pilot, seconds: f32) -> Outcome {
    pilot.until_within(seconds, "the contract is won", is_won).await?;
    let (mission, history) = (pilot.mission()?, &pilot.history);
    let parapet_core::Score { seconds, seen, shots } = mission.score;
    println!("{}: {seconds:.0} s, seen {seen} times, {shots} shots, {history}", mission.name);
    Ok(())
}
