//! Says which way to turn, when a lesson or a new goal is out of view.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    math::shortest_turn,
    mission::Progress,
    time::{Clock, ease_fraction},
};
use parapet_graphics::{Draw, Text3d};
use parapet_menu::Panel;
use parapet_mission::{TutorialState, Waypoints};

use super::goal_pins::CYAN;
use crate::label::label;

/// Radians to the side beyond which a thing is out of view, and at which the pointer hangs.
const OUT_OF_VIEW: f32 = 0.8;
const ASIDE: f32 = 0.4;
/// Metres from the eyes, and the height of its letters.
const AWAY: f32 = 2.0;
const LINE: f32 = 0.08;
/// Seconds over which it follows the head, and for which a goal counts as new.
const LAG: f32 = 0.2;
const NEW_FOR: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_hint).add_systems(PostUpdate, update_hint.in_set(Draw));
}

#[derive(Component, Default)]
struct TurnHint {
    yaw: f32,
    /// The mission and its objective, and seconds since that began.
    goal: Option<(Entity, usize)>,
    goal_age: f32,
}

fn spawn_hint(mut commands: Commands, server: Res<AssetServer>) {
    commands.spawn((TurnHint::default(), label(&server, String::new(), LINE, CYAN)));
}

fn update_hint(
    (clock, panel): (Res<Clock>, Res<Panel>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    tutorial: Option<Single<&TutorialState>>,
    mission: Option<Single<(Entity, &Progress, &Waypoints)>>,
    hint: Single<(&mut TurnHint, &mut Text3d, &mut Transform, &mut Visibility)>,
) {
    let ((mut hint, words, mut transform, mut visibility), head) = (hint.into_inner(), viewer.head);
    let goal = mission.as_ref().map(|it| (it.0, it.1.objective));
    let is_same = std::mem::replace(&mut hint.goal, goal) == goal;
    hint.goal_age = if is_same { hint.goal_age + clock.dt } else { 0.0 };

    let goals = mission.iter().filter(|_| hint.goal_age < NEW_FOR).flat_map(|it| it.2.iter());
    let lesson = tutorial.as_ref().and_then(|it| it.lesson.as_ref());
    let places = goals.map(|&at| ("Goal", at)).chain(lesson.map(|it| ("Lesson", it.pos)));
    let turns = places.map(|(name, at)| {
        let way = at - head.pos;
        (name, shortest_turn(head.yaw(), f32::atan2(-way.x, -way.z)))
    });
    let is_busy = panel.is_open() || panel.aims().next().is_some();
    let least = turns.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
    let Some((name, turn)) = least.filter(|(_, turn)| turn.abs() > OUT_OF_VIEW && !is_busy) else {
        hint.yaw = head.yaw();
        visibility.set_if_neq(Visibility::Hidden);
        return;
    };
    let wanted = head.yaw() + ASIDE.copysign(turn);
    hint.yaw += shortest_turn(hint.yaw, wanted) * ease_fraction(clock.dt, LAG);
    let facing = Quat::from_rotation_y(hint.yaw)
        * Quat::from_rotation_x(head.forward().y.clamp(-1.0, 1.0).asin());
    *transform =
        Transform::from_translation(head.pos + facing * Vec3::NEG_Z * AWAY).with_rotation(facing);
    visibility.set_if_neq(Visibility::Inherited);
    let text = if turn > 0.0 { format!("< {name}") } else { format!("{name} >") };
    words.map_unchanged(|it| &mut it.text).set_if_neq(text);
}
