//! Runs every move on every courier, in the one order.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use parapet_core::{
    authority::Claimed,
    avatar::{Avatar, Moves, NpcAvatar},
    courier::{Couriers, Relocate},
    cue::Cue,
    damage::Health,
    guard::Guard,
    id::Id,
    input::{Input, Tracking},
    level::{BoostRing, GrappleNode, LevelRules, Outlines, Wind},
    math::Pose,
    mission::{Console, Cradle},
    physics::Solids,
    settings::Settings,
    time::Clock,
};

use crate::{
    climbing::ClimbingTuning,
    comfort::ComfortTuning,
    footing::Footing,
    integrate, landing,
    masses::Masses,
    mode,
    motion_effects::{self, MotionEffects},
    mover::{Mover, Moving, NearWall, Wish},
    moves::{
        climb::{Climb, hang},
        dash::{self, Dash},
        glide::{self, Glider},
        grapple::{self, Grapple, Harnesses},
        hover,
        jump::{self, JumpGrace},
        ledge, mass,
        power::{self, PowerDrain},
        push_off, slide,
        teleport::{self, Teleport},
        turn,
        vault::{self, Approach},
        walk::{self, SpeedLimit},
        wall_run, wind,
    },
    refusals, relocation,
    step_cycle::{self, StepCurves, StepCycle},
    tuning::MovementTuning,
    walls, wish,
};

/// What the moves remember from step to step.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct MoveStates {
    approach: &'static mut Approach,
    climb: &'static mut Climb,
    cycle: &'static mut StepCycle,
    dash: &'static mut Dash,
    glider: &'static mut Glider,
    grace: &'static mut JumpGrace,
    grapple: &'static mut Grapple,
    limit: &'static mut SpeedLimit,
    effects: &'static mut MotionEffects,
    drain: &'static mut PowerDrain,
    teleport: &'static mut Teleport,
}

/// Every courier has it, and so each of these.
#[derive(Component, Default)]
#[require(Footing, NearWall, Wish)]
#[require(
    Approach,
    Climb,
    Dash,
    Glider,
    Grapple,
    JumpGrace,
    SpeedLimit,
    MotionEffects,
    PowerDrain,
    StepCycle,
    Teleport
)]
pub struct Locomotion;

#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    rules: Res<'w, LevelRules>,
    curves: Res<'w, StepCurves>,
    outlines: Res<'w, Outlines>,
    guards: Query<'w, 's, (&'static Id, &'static Guard, &'static Health), With<NpcAvatar>>,
    fixtures: Query<'w, 's, &'static Pose, Or<(With<Console>, With<Cradle>)>>,
    nodes: Query<'w, 's, &'static Pose, With<GrappleNode>>,
    winds: Query<'w, 's, (&'static Wind, &'static Pose)>,
    rings: Query<'w, 's, (&'static BoostRing, &'static Pose)>,
}

pub fn move_couriers(
    (clock, masses): (Res<Clock>, Res<Masses>),
    (tuning, comfort, climbing): (Res<MovementTuning>, Res<ComfortTuning>, Res<ClimbingTuning>),
    (solids, around): (Solids, Surroundings),
    mut players: ParamSet<(
        Query<(&Id, &Avatar)>,
        Couriers<(Mover, MoveStates, &mut Avatar, &Input, &Tracking, &Settings, Option<&Health>)>,
    )>,
    (mut cues, mut claims): (MessageWriter<Cue>, MessageWriter<Claimed>),
    mut relocations: MessageWriter<Relocate>,
) {
    let harnesses: Vec<_> = players.p0().iter().map(|(&id, it)| (id, it.harness())).collect();
    let standing =
        around.guards.iter().sort::<&Id>().filter(|it| !it.1.alert.is_down() && !it.2.is_down());
    let guards: Vec<_> = standing.map(|it| *it.1).collect();
    let fixtures: Vec<_> = around.fixtures.iter().map(|it| it.pos).collect();
    for (me, states, mut avatar, input, tracking, settings, health) in &mut players.p1() {
        let player = *me.player;
        let mut moving = Moving {
            me,
            input,
            tracking,
            settings,
            avatar: &avatar,
            clock: &clock,
            tuning: &tuning,
            comfort: &comfort,
            climbing: &climbing,
            outlines: &around.outlines,
            guards: &guards,
            fixtures: &fixtures,
            masses: &masses,
            solids: &solids,
            cues: Vec::new(),
            claims: Vec::new(),
            relocation: None,
        };
        wish::read_wish(&mut moving, health.is_some_and(Health::is_down));
        let moves = run_moves(&mut moving, states, &around, &harnesses);
        cues.write_batch(moving.cues.into_iter().map(|cue| cue.by(player)));
        claims.write_batch(moving.claims.into_iter().map(|claim| Claimed { by: player, claim }));
        relocations.write_batch(moving.relocation.map(|feet| Relocate {
            player,
            feet,
            is_teleport: settings.teleport,
        }));
        avatar.moves = moves;
    }
}

fn run_moves(
    moving: &mut Moving,
    mut state: MoveStatesItem,
    around: &Surroundings,
    harnesses: &Harnesses,
) -> Moves {
    // Look around.
    turn::turn(moving);
    mass::switch_mass(moving, &mut state.limit);
    relocation::notice_relocation(moving, &mut state.grace);
    relocation::free_from_solids(moving);
    walls::find_wall(moving);
    vault::note_approach(moving, &mut state.approach);
    grapple::choose_node(moving, &mut state.grapple, &around.nodes, harnesses);

    // Begin and end moves.
    grapple::hook(moving, &mut state.grapple, &mut state.climb, harnesses);
    hang::take_or_leave_holds(moving, &mut state.climb, &state.approach);
    push_off::push_off(moving, &mut state.climb, &state.approach);
    jump::jump(
        moving,
        &mut state.grace,
        &mut state.limit,
        (&mut state.climb, &state.approach),
        &mut state.drain,
    );
    vault::try_at_a_run(moving, &mut state.climb);
    dash::dash(moving, &mut state.dash, &state.climb);
    teleport::teleport(moving, &mut state.teleport, &around.rules);
    mode::choose_mode(moving, &state.grapple, &state.climb, &state.grace);
    refusals::refuse_idle_inputs(moving, &state.grapple, &state.climb);
    glide::open_or_close(moving, &mut state.glider);
    hang::hang(moving, &mut state.climb);
    ledge::pull_up(moving, &mut state.climb);
    vault::vault(moving, &mut state.climb);
    integrate::note_velocity(moving);

    // Accelerate.
    walk::set_speed_limit(moving, &mut state.limit);
    walk::walk(moving, &state.limit, &state.climb);
    slide::slide(moving);
    mass::fall(moving, &state.climb);
    wall_run::run_on_wall(moving, &state.climb);
    hover::hover(moving, &mut state.drain);
    glide::fly(moving, &mut state.glider);
    grapple::swing(moving, &mut state.grapple, &state.climb);
    wind::blow(moving, &around.winds);
    dash::fade_dash(moving, &mut state.dash);

    // Move, and land.
    walls::clear_relief(moving);
    integrate::move_body(moving);
    landing::land(moving);
    wind::pass_rings(moving, &state.glider, &around.rings);
    mode::choose_mode(moving, &state.grapple, &state.climb, &state.grace);
    power::restore_power(moving, &mut state.drain);

    step_cycle::count_steps(moving, &mut state.cycle, &around.curves);
    motion_effects::update_motion_effects(moving, &mut state.effects);
    mode::describe(moving, &state.grapple, &state.glider, &state.cycle)
}
