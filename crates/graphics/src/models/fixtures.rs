//! A mission's consoles and terminals, and the cradle that its core is locked in.

use bevy::prelude::*;
use parapet_core::{
    item::CORE,
    math::Pose,
    mission::{Console, Cradle, Goal, Mission, Progress},
};
use parapet_guns::Things;

use crate::{
    assets::{ModelNodes, model, shown_if},
    schedule::Draw,
    text3d::Text3d,
    visual::VisualOf,
};

const SCREEN_LINE: f32 = 0.075;
const WAITING: Color = Color::srgb(1.0, 0.45, 0.25);
const DONE: Color = Color::srgb(0.55, 0.95, 1.0);

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (spawn_models, fit_parts, write_screens, lock_core).chain().in_set(Draw),
    );
}

#[derive(Component)]
struct ScreenOf(Entity);

/// It is seen until the real core is out.
#[derive(Component)]
struct Locked;

fn spawn_models(
    mut commands: Commands,
    (server, things): (Res<AssetServer>, Res<Things>),
    consoles: Query<(Entity, &Console), Added<Console>>,
    cradles: Query<(Entity, &Cradle, &Pose), Added<Cradle>>,
) {
    for (entity, console) in &consoles {
        let path =
            if console.ports.is_some() { "models/terminal.glb" } else { "models/console.glb" };
        commands.spawn((VisualOf(entity), model(&server, path, 0)));
    }
    for (entity, cradle, &pose) in &cradles {
        let stand_in = (
            Locked,
            model(&server, &things[CORE].model, 0),
            Transform::from(cradle.rest.within(pose)),
        );
        commands.spawn((
            VisualOf(entity),
            model(&server, "models/cradle.glb", 0),
            children![stand_in],
        ));
    }
}

fn fit_parts(
    mut commands: Commands,
    drawn: Query<(&VisualOf, &ModelNodes), Added<ModelNodes>>,
    fixtures: Query<AnyOf<(&Console, &Cradle)>>,
) {
    for (subject, nodes) in drawn.iter().filter(|(subject, _)| fixtures.contains(***subject)) {
        if let Some(screen) = nodes.entity("screen") {
            let words = Text3d { text: String::new(), height: SCREEN_LINE, colour: WAITING };
            commands.spawn((
                ScreenOf(**subject),
                words,
                ChildOf(screen),
                Transform::from_xyz(0.0, 0.0, 0.002),
            ));
        }
        if let Some(cage) = nodes.entity("cage") {
            commands.entity(cage).insert(Locked);
        }
    }
}

fn write_screens(
    mission: Single<(&Mission, &Progress)>,
    consoles: Query<&Console>,
    mut screens: Query<(&ScreenOf, &mut Text3d)>,
) {
    let (mission, progress) = *mission;
    let lasts = match mission.objective(progress).map(|it| &it.goal) {
        Some(Goal::Work { lasts, .. }) => *lasts,
        _ => None,
    };
    for (ScreenOf(console), mut text3d) in &mut screens {
        let Ok(console) = consoles.get(*console) else {
            continue;
        };
        let (text, colour) = match (console.work, lasts) {
            (None, _) if console.objective >= progress.objective => ("LOCKED".into(), WAITING),
            (Some(work), _) if work.share == 0.0 && console.ports.is_some() => {
                ("WRIST\nCABLE".into(), WAITING)
            }
            (Some(work), _) if work.share == 0.0 => ("HOLD A\nHAND ON".into(), WAITING),
            (Some(work), _) if work.share < 1.0 => (format!("{:.0}%", 100.0 * work.share), WAITING),
            (Some(work), Some(lasts)) => {
                (format!("RESET IN\n{:.0}", (lasts.0 - work.done_for).max(0.0)), DONE)
            }
            _ => ("DONE".into(), DONE),
        };
        text3d.set_if_neq(Text3d { text, height: SCREEN_LINE, colour });
    }
}

fn lock_core(progress: Single<&Progress>, mut parts: Query<&mut Visibility, With<Locked>>) {
    for mut visibility in &mut parts {
        visibility.set_if_neq(shown_if(!progress.is_core_out));
    }
}
