//! Text that hangs in the air: the present lesson's, and where a door leads.

use bevy::{ecs::query::QueryItem, prelude::*};
use parapet_city::Door;
use parapet_core::{avatar::Avatar, courier::LocalPlayer, math::Pose};
use parapet_graphics::{Draw, ManualTransform, Text3d, VisualOf, shown_if, wrapped};
use parapet_menu::Panel;
use parapet_mission::TutorialState;

use crate::label::{LETTERS_IN_LINE, label};

/// The height of a lesson's line: metres up close, and radians from far off.
const LESSON_LINE: (f32, f32) = (0.07, 0.032);
/// Radians from where the menu board is pointed at within which a lesson would cover it.
const LESSON_WIDTH: f32 = 0.28;
/// Metres beyond which a lesson is only a pointer to itself.
const LESSON_RANGE: f32 = 30.0;
/// Metres within which a door says who it is waiting for, and over it that the words hang.
const DOOR: (f32, f32) = (5.0, 1.9);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_signs, show_lesson, name_doors).chain().in_set(Draw));
}

#[derive(Component)]
#[require(ManualTransform)]
struct WorldSign;

fn spawn_signs(
    mut commands: Commands,
    server: Res<AssetServer>,
    subjects: Query<Entity, Or<(Added<TutorialState>, Added<Door>)>>,
) {
    for subject in &subjects {
        commands.spawn((
            VisualOf(subject),
            WorldSign,
            label(&server, String::new(), 1.0, Color::WHITE),
        ));
    }
}

type SignItem<'a> = (&'a VisualOf, &'a mut Text3d, &'a mut Transform, &'a mut Visibility);

fn place_sign(
    sign: Option<(String, Vec3)>,
    eyes: Vec3,
    (_, text3d, mut transform, mut visibility): QueryItem<SignItem>,
) {
    visibility.set_if_neq(shown_if(sign.is_some()));
    if let Some((text, at)) = sign {
        let height = LESSON_LINE.0.max(LESSON_LINE.1 * at.distance(eyes));
        *transform = Transform::from_translation(at)
            .looking_to(at - eyes, Vec3::Y)
            .with_scale(Vec3::splat(height));
        text3d.map_unchanged(|it| &mut it.text).set_if_neq(wrapped(&text, LETTERS_IN_LINE));
    }
}

fn show_lesson(
    panel: Res<Panel>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    tutorial: Single<(Entity, &TutorialState)>,
    mut words: Query<SignItem, With<WorldSign>>,
) {
    let ((class, tutorial), eyes) = (*tutorial, viewer.head.pos);
    for sign in words.iter_mut().filter(|sign| **sign.0 == class) {
        let is_over_panel = |pos: Vec3| {
            panel.aims().any(|aim| (aim.to - eyes).angle_between(pos - eyes) < LESSON_WIDTH)
        };
        let lesson =
            tutorial.lesson.as_ref().filter(|it| !panel.is_open() && !is_over_panel(it.pos));
        let text = lesson.map(|lesson| match lesson.pos.distance(eyes) {
            metres if metres > LESSON_RANGE => {
                (format!("Lesson {}, {metres:.0} m", lesson.number), lesson.pos)
            }
            _ => (lesson.words.clone(), lesson.pos),
        });
        place_sign(text, eyes, sign);
    }
}

fn name_doors(
    panel: Res<Panel>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    doors: Query<(&Door, &Pose)>,
    mut words: Query<SignItem, With<WorldSign>>,
) {
    for sign in &mut words {
        let Ok((door, pose)) = doors.get(**sign.0) else {
            continue;
        };
        let text = match door.present {
            (_, 1) => format!("To the {}", door.level),
            (here, all) => format!("To the {}\n{here} of {all} are here", door.level),
        };
        let is_near = pose.pos.distance(viewer.feet) < DOOR.0 && !panel.is_open();
        place_sign(is_near.then(|| (text, pose.pos + Vec3::Y * DOOR.1)), viewer.head.pos, sign);
    }
}
