//! The hum of each drone that is flying.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use parapet_core::{Avatar, Guard, Health, LocalPlayer, Settings};
use parapet_guards::Kind;

use crate::{
    Draw,
    sound::{Heard, SILENT},
};

/// Needs kira's plugin.
pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, hum.in_set(Draw));
}

fn hum(
    (server, audio, settings): (Res<AssetServer>, Res<Audio>, Res<Settings>),
    listener: Single<&Avatar, With<LocalPlayer>>,
    guards: Query<(Entity, &Guard, &Kind, &Health)>,
    mut playing: ResMut<Assets<AudioInstance>>,
    mut loops: Local<HashMap<Entity, Handle<AudioInstance>>>,
) {
    loops.retain(|guard, sound| {
        let is_flying = guards.get(*guard).is_ok_and(|(.., health)| !health.is_down());
        if !is_flying && let Some(mut sound) = playing.get_mut(&*sound) {
            sound.stop(default());
        }
        is_flying
    });
    for (entity, guard, kind, _) in guards.iter().filter(|(.., health)| !health.is_down()) {
        let Some((file, volume)) = &kind.hum else {
            continue;
        };
        let start =
            || audio.play(server.load(file.to_string())).looped().with_volume(SILENT).handle();
        if let Some(mut sound) = playing.get_mut(&*loops.entry(entity).or_insert_with(start)) {
            let heard = Heard::of(guard.pos, volume.0, listener.head, &settings);
            sound.set_decibels(heard.decibels, default());
            sound.set_panning(heard.pan, default());
        }
    }
}
