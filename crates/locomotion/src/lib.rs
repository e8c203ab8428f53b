//! The player's moves: one file each, all adjusting one velocity, in the order stated here.
//! `docs/movement.md` says what each one does.

mod comfort;
mod footing;
mod landing;
mod mass;
mod mode;
mod mover;
mod moves;
mod refusals;
mod relocation;
mod senses;
mod step_cycle;
mod travel;
mod tuning;
mod walls;
mod wish;

use bevy::prelude::*;
use parapet_core::{Heed, HeedStage, LocalPlayer, Stage, Step, TuningApp};

pub use moves::{grapple::Grapple, teleport::Teleport, walk::Pace};
pub use senses::Senses;
pub use step_cycle::StepCycle;

pub fn player(app: &mut App) {
    use moves::*;
    let perceive = (
        wish::read_wish,
        turn::turn,
        mass::switch_mass,
        relocation::notice_relocation,
        relocation::free_from_solids,
        walls::find_wall,
        grapple::choose_node,
    );
    let begin_moves = (
        grapple::hook,
        ledge::grip_ledge,
        jump::jump,
        dash::dash,
        teleport::teleport,
        mode::choose_mode,
        refusals::refuse_idle_inputs,
        glide::open_or_close,
        ledge::climb,
        travel::note_velocity,
    );
    let accelerate = (
        walk::set_pace,
        walk::walk,
        slide::slide,
        mass::fall,
        wall_run::run_on_wall,
        hover::hover,
        glide::fly,
        grapple::swing,
        wind::blow,
        dash::fade_dash,
    );
    let arrive = (
        walls::clear_relief,
        travel::travel,
        landing::land,
        wind::pass_rings,
        mode::choose_mode,
        power::restore_power,
    );
    let show = (step_cycle::count_steps, senses::feel_motion, mode::show_moves);
    app.add_tuning::<tuning::MovementTuning>()
        .add_tuning::<mass::Masses>()
        .add_tuning::<comfort::ComfortTuning>()
        .add_tuning::<step_cycle::StepCurves>()
        .register_required_components::<LocalPlayer, MoveStates>()
        .add_systems(Heed, ledge::latch_grip.in_set(HeedStage::Holds))
        .add_systems(
            Step,
            (
                perceive.chain(),
                begin_moves.chain(),
                accelerate.chain(),
                arrive.chain(),
                show.chain(),
            )
                .chain()
                .in_set(Stage::Move),
        );
}

#[derive(Component, Default)]
#[require(
    footing::Footing,
    wish::Wish,
    walls::NearWall,
    moves::dash::Dash,
    moves::glide::Glider,
    moves::jump::JumpGrace,
    moves::ledge::Climb,
    moves::power::Spending,
    Grapple,
    Pace,
    Senses,
    StepCycle,
    Teleport
)]
struct MoveStates;
