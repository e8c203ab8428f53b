//! Hides a level until all of it can be drawn, so that nothing arrives late in play. Meanwhile
//! the cameras see only a waiting room, which is quick to draw and follows the head.

mod pipelines;
mod room;
mod screen;

use bevy::{camera::visibility::RenderLayers, ecs::entity::EntityHashSet, prelude::*};
use parapet_city::LevelSource;
use parapet_core::{
    level::{LevelDownload, Loading, WatchLoading},
    notice::Notice,
};

use crate::{
    camera::ScopeCamera,
    layers::{LOADING_LAYER, WARMUP_LAYER},
    options::ViewOptions,
    quality::Quality,
    schedule::Draw,
};
use screen::QUIET_FRAMES;

pub use pipelines::PipelineStats;
pub use screen::LoadingScreen;

/// Seconds. A player's own shader may import something that never comes.
const LONGEST: f32 = 90.0;
const FADE_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>()
        .init_resource::<LoadingScreen>()
        .add_plugins((room::plugin, pipelines::plugin))
        .add_systems(
            PostUpdate,
            (begin, wait_for_download, open_room, finish, fade_in)
                .chain()
                .in_set(WatchLoading)
                .before(Draw),
        )
        .add_systems(
            PostUpdate,
            switch_layers
                .after(Draw)
                .before(bevy::camera::visibility::VisibilitySystems::CheckVisibility),
        );
}

/// Another preset needs other shaders, and so do a headset's eyes, which open after the game has.
fn begin(
    (level, quality): (Res<LevelSource>, Res<Quality>),
    cameras: Query<(Entity, &Camera), (With<Camera3d>, Without<ScopeCamera>)>,
    (mut loading, mut screen): (ResMut<Loading>, ResMut<LoadingScreen>),
    mut opened: Local<EntityHashSet>,
) {
    let known = opened.len();
    opened.extend(cameras.iter().filter(|(_, camera)| camera.is_active).map(|(entity, _)| entity));
    if level.is_changed() || quality.is_changed() || opened.len() > known {
        (*loading, *screen) = default();
    }
}

/// However long that takes, it is no sign of a shader that will never come.
fn wait_for_download(
    _: If<Res<LevelDownload>>,
    (mut loading, mut screen): (ResMut<Loading>, ResMut<LoadingScreen>),
) {
    if loading.is_over {
        (*loading, *screen) = default();
    }
    screen.downloaded_at = screen.seconds;
    loading.wait();
}

fn open_room(
    shaders: Res<PipelineStats>,
    (mut loading, mut screen): (ResMut<Loading>, ResMut<LoadingScreen>),
) {
    if loading.is_on() && !screen.is_warming_up(&loading) {
        screen.room_frames = if shaders.are_compiling { 0 } else { screen.room_frames + 1 };
        loading.wait();
    }
}

fn finish(
    time: Res<Time<Real>>,
    (mut loading, mut screen): (ResMut<Loading>, ResMut<LoadingScreen>),
    mut notices: MessageWriter<Notice>,
) {
    if loading.is_over {
        return;
    }
    screen.seconds += time.delta_secs();
    loading.quiet_frames += 1;
    let is_late = screen.seconds - screen.downloaded_at > LONGEST;
    if is_late {
        notices.write(Notice("Some shaders or models are still not ready.".into()));
    }
    if is_late || loading.quiet_frames > QUIET_FRAMES {
        debug!("Loaded in {:.2} s.", screen.seconds);
        (loading.is_over, screen.fade) = (true, 1.0);
    }
}

fn fade_in(time: Res<Time<Real>>, view: Res<ViewOptions>, mut screen: ResMut<LoadingScreen>) {
    let step = if view.is_deterministic { 1.0 } else { time.delta_secs() / FADE_SECONDS };
    screen.fade = (screen.fade - step).max(0.0);
}

/// The sun changes layers with the cameras, so that shadow shaders are compiled too.
fn switch_layers(
    mut commands: Commands,
    (loading, screen): (Res<Loading>, Res<LoadingScreen>),
    viewers: Query<(Entity, Option<&RenderLayers>), Or<(With<Camera3d>, With<DirectionalLight>)>>,
) {
    let wanted = match loading.is_on() {
        true if screen.is_warming_up(&loading) => LOADING_LAYER.union(&WARMUP_LAYER),
        true => LOADING_LAYER,
        false => default(),
    };
    for (viewer, _) in viewers.iter().filter(|it| it.1 != Some(&wanted)) {
        commands.entity(viewer).try_insert(wanted.clone());
    }
}
