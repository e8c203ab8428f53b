//! The player's moves: one file each, all adjusting one velocity, in the order stated here.

mod jump;
mod travel;
mod tuning;
mod turn;
mod walk;

use bevy::prelude::*;
use parapet_core::{Stage, Step, TuningApp};

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::MovementTuning>().init_resource::<travel::Footing>().add_systems(
        Step,
        (
            // Sudden changes.
            turn::snap_turn,
            jump::jump,
            travel::note_velocity,
            // Steady ones.
            walk::walk,
            jump::fall,
            travel::travel,
            walk::sound_footsteps,
        )
            .chain()
            .in_set(Stage::Move),
    );
}
