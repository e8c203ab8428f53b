//! A pin on each of the objective's goals, with its words and distance.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    mission::{Console, Goal, Mission, Progress},
    time::Clock,
};
use parapet_graphics::{
    Draw, ManualTransform, ModelMeshes, ModelNodes, Text3d, VisualOf, model, shown_if, wrapped,
};
use parapet_menu::Panel;
use parapet_mission::Waypoints;

use super::billboard::billboard;
use crate::{
    label::{LETTERS_IN_LINE, label},
    over_walls::{BEHIND, IN_FRONT, OverWalls, seen_through_walls},
};

pub const CYAN: Color = Color::srgb(0.1, 0.85, 1.0);
/// As many as an objective can have goals.
const PINS: usize = 8;
const PIN_SIZE: f32 = 1.7;
/// Metres over its goal, and within which it shrinks so that it never fills the view.
const PIN_RISE: f32 = 0.7;
const PIN_NEAR: f32 = 10.0;
/// In the pin's own frame: the height of a line, and of the middle of the words.
const PIN_LABEL: (f32, f32) = (0.17, 0.5);
/// Radians between two pins within which only the nearer has words.
const PIN_WIDTH: f32 = 0.4;
/// A pin gives only its distance, unless it is within these metres or its objective is under
/// these seconds old.
const PIN_WORDS: (f32, f64) = (25.0, 7.0);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_pins, colour_pins, float_pins).chain().in_set(Draw));
}

#[derive(Component)]
#[require(ManualTransform)]
struct GoalPin {
    nth: usize,
    label: Entity,
}

fn spawn_pins(
    mut commands: Commands,
    server: Res<AssetServer>,
    missions: Query<Entity, Added<Mission>>,
) {
    for (mission, nth) in
        missions.iter().flat_map(|mission| (0..PINS).map(move |nth| (mission, nth)))
    {
        let words = label(&server, String::new(), PIN_LABEL.0, CYAN);
        let label = commands.spawn((words, Transform::from_xyz(0.0, PIN_LABEL.1, 0.0))).id();
        commands
            .spawn((
                VisualOf(mission),
                GoalPin { nth, label },
                model(&server, "models/mark_goal.glb", 0),
            ))
            .add_child(label);
    }
}

fn colour_pins(
    mut commands: Commands,
    pins: Query<Entity, (With<GoalPin>, Added<ModelNodes>)>,
    model_meshes: ModelMeshes,
    mut materials: ResMut<Assets<OverWalls>>,
) {
    for (mesh, material) in pins.iter().flat_map(|pin| model_meshes.of(pin)) {
        let paint = if material == "neon" {
            seen_through_walls(CYAN, IN_FRONT)
        } else {
            seen_through_walls(Color::BLACK, BEHIND)
        };
        commands
            .entity(mesh)
            .try_remove::<MeshMaterial3d<StandardMaterial>>()
            .try_insert((MeshMaterial3d(materials.add(paint)), NotShadowCaster));
    }
}

fn float_pins(
    panel: Res<Panel>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    mission: Single<(&Mission, &Progress, &Waypoints)>,
    consoles: Query<&Console>,
    mut pins: Query<(&GoalPin, &mut Transform, &mut Visibility)>,
    mut labels: Query<(&mut Text3d, &mut Visibility), Without<GoalPin>>,
    (clock, mut latest): (Res<Clock>, Local<(String, f64)>),
) {
    let ((mission, progress, waypoints), eyes) = (*mission, viewer.head.pos);
    let done_for = consoles
        .iter()
        .filter_map(|it| it.work.filter(|work| work.share >= 1.0))
        .map(|work| work.done_for)
        .reduce(f32::max);
    for (pin, mut transform, mut visibility) in &mut pins {
        let goal =
            waypoints.get(pin.nth).zip(mission.objective(progress)).filter(|_| !panel.is_open());
        visibility.set_if_neq(shown_if(goal.is_some()));
        if let (Some((&at, objective)), Ok((label, mut is_labelled))) =
            (goal, labels.get_mut(pin.label))
        {
            let metres = at.distance(eyes);
            let covers = |other: &Vec3| {
                other.distance(eyes) < metres
                    && (*other - eyes).angle_between(at - eyes) < PIN_WIDTH
            };
            is_labelled.set_if_neq(shown_if(!waypoints.iter().any(covers)));
            *transform =
                billboard(at + Vec3::Y * PIN_RISE, PIN_SIZE * (metres / PIN_NEAR).min(1.0), eyes);
            let hurry = match (&objective.goal, done_for) {
                (Goal::Work { lasts: Some(lasts), .. }, Some(gone)) => {
                    format!(", {:.0} s left", (lasts.0 - gone).max(0.0))
                }
                _ => String::new(),
            };
            if latest.0 != objective.words {
                *latest = (objective.words.clone(), clock.time);
            }
            let mut text = format!("{metres:.0} m{hurry}");
            if metres < PIN_WORDS.0 || clock.time - latest.1 < PIN_WORDS.1 {
                text = format!("{}\n{text}", wrapped(&objective.words, LETTERS_IN_LINE));
            }
            label.map_unchanged(|label| &mut label.text).set_if_neq(text);
        }
    }
}
