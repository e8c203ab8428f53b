//! The authority's side of a guard. It thinks on the world's tick, and knows only what its
//! senses and its radio have put in its [`Blackboard`].

mod blackboard;
mod cover;
pub mod crowd;
pub mod duty;
pub mod fight;
mod flight;
pub mod gaze;
pub mod hearing;
pub mod radio;
pub mod sight;
pub mod travel;
pub mod weapon;
pub mod wounds;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use parapet_core::{
    authority::Verdict,
    damage::Health,
    guard::{Guard, GuardPlacement},
    id::Id,
    math::Pose,
    physics::Solids,
    random::GameRng,
    settings::Difficulty,
    time::Clock,
};

use crate::{
    data::{Challenge, GuardTuning, Kind},
    nav::Walks,
};
use blackboard::Blackboard;

pub use travel::{Course, Legs};

const DT: f32 = Clock::TICK as f32;

/// The guard at the world's last two ticks. What is drawn lies between them.
#[derive(Component, Deref, DerefMut)]
pub struct SimState {
    #[deref]
    now: Guard,
    before: Guard,
}

#[derive(Component)]
pub struct PatrolRoute {
    pub post: Pose,
    pub route: Vec<Vec3>,
}

/// On a guard for as long as it lives.
#[derive(Component)]
pub struct OnDuty;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Sentry {
    id: &'static Id,
    kind: &'static Kind,
    placement: &'static GuardPlacement,
    walks: Option<&'static Walks>,
    beat: &'static mut PatrolRoute,
    state: &'static mut SimState,
    blackboard: &'static mut Blackboard,
    duty: &'static mut duty::Duty,
    legs: &'static mut Legs,
    course: &'static mut Course,
    weapon: &'static mut weapon::Weapon,
    radio: &'static mut radio::Radio,
    wound: &'static mut wounds::Wound,
}

type Sentries<'w, 's> = Query<'w, 's, Sentry, With<OnDuty>>;

/// A query's own order can differ between a game and its replay, and so would each guard's dice.
fn in_order<'a, 's>(guards: &'a mut Sentries<'_, 's>) -> impl Iterator<Item = SentryItem<'a, 's>> {
    guards.iter_mut().sort::<&Id>()
}

impl SentryItem<'_, '_> {
    fn eyes(&self) -> Pose {
        self.kind.eyes(&self.state)
    }
}

/// What every guard's thinking needs.
#[derive(SystemParam)]
pub struct Scene<'w, 's> {
    tuning: Res<'w, GuardTuning>,
    difficulty: Res<'w, Difficulty>,
    solids: Solids<'w, 's>,
    rng: ResMut<'w, GameRng>,
}

impl Scene<'_, '_> {
    fn challenge(&self) -> &Challenge {
        self.tuning.challenge(*self.difficulty)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.solids.opaque_ray(from, to - from).is_none()
    }
}

/// Gives a fresh mind to each new guard, and to all of them when play goes back.
pub fn take_posts(
    mut commands: Commands,
    mut verdicts: MessageReader<Verdict>,
    guards: Query<(Entity, &GuardPlacement, &Kind, Option<&PatrolRoute>, &Guard, &Health)>,
) {
    let is_retry = verdicts.read().filter(|it| matches!(it, Verdict::Retry { .. })).count() > 0;
    for (guard, placement, kind, beat, drawn, health) in
        guards.iter().filter(|it| is_retry || it.3.is_none())
    {
        let post = beat.map_or(placement.post, |beat| beat.post);
        // One that a server has been moving goes on from where that left it.
        let as_drawn =
            Guard { pos: drawn.pos, heading: drawn.heading, gaze: drawn.gaze, ..default() };
        let now = if is_retry { crate::show::at_post(post, kind) } else { as_drawn };
        commands.entity(guard).insert((
            OnDuty,
            SimState { now, before: now },
            PatrolRoute { post, route: placement.route.clone() },
            Blackboard::default(),
            duty::Duty::default(),
            Legs::default(),
            Course::default(),
            weapon::Weapon::default(),
            radio::Radio::default(),
            wounds::Wound::new(health),
        ));
    }
}

pub fn begin_tick(mut guards: Query<&mut SimState>) {
    for mut state in &mut guards {
        state.before = state.now;
    }
}

pub fn draw_between_ticks(clock: Res<Clock>, mut guards: Query<(&SimState, &mut Guard)>) {
    for (state, mut drawn) in &mut guards {
        *drawn = state.before.lerp(state.now, clock.tick_fraction());
    }
}
