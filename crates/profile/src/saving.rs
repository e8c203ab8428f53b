//! Saves what happens in play to the user's files.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{
    courier::{LocalPlayer, Measured},
    data::{Files, digest_of_parts},
    frame::Frame,
    id::PlayerId,
    input::GameCommand,
    mission::{Mission, Won},
    notice::Notice,
    settings::Settings,
};
use parapet_mission::TutorialState;
use parapet_net::Connection;

use crate::{
    coop::CoopFile,
    progress::{Bests, Edition, ProgressFile, rules_digest},
    settings::SettingsFile,
};

/// Needs a [`Profile`].
pub fn plugin(app: &mut App) {
    let systems =
        (save_measurements, save_game, save_lessons, watch_rules, save_wins, tell_of_faults);
    app.init_resource::<Provenance>()
        .add_systems(PostUpdate, systems.chain().in_set(ProfileSystems));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProfileSystems;

#[derive(Resource)]
pub struct Profile {
    pub settings: SettingsFile,
    pub progress: ProgressFile,
    pub coop: CoopFile,
    /// What the latest win was measured against.
    pub bests_before: Bests,
}

impl Profile {
    pub fn new(settings: SettingsFile, progress: ProgressFile, coop: CoopFile) -> Self {
        Self { settings, progress, coop, bests_before: default() }
    }
}

/// What a win on the present level would count for.
#[derive(Resource, Default)]
struct Provenance {
    /// Digests of the rules in force, and of those that have been replaced since the level began.
    rules: u64,
    retuned_from: BTreeSet<u64>,
    /// A digest of the latest level that a host sent. It stays theirs once they have gone.
    received: Option<u64>,
}

fn save_measurements(
    mut measured: MessageReader<Measured>,
    player: Single<(&PlayerId, &Settings), With<LocalPlayer>>,
    mut profile: ResMut<Profile>,
) {
    let (&me, settings) = *player;
    if measured.read().filter(|it| it.0 == me).count() > 0 {
        profile.settings.save_measurements(settings);
    }
}

fn save_game(connection: If<Res<Connection>>, mut profile: ResMut<Profile>) {
    let first = connection.roster.first().filter(|_| !connection.is_host);
    profile.coop.note(first.map(|(_, name)| (name, &connection.invite)));
}

fn save_lessons(
    level: Res<LevelSource>,
    tutorial: Single<Ref<TutorialState>>,
    (mut profile, mut frame): (ResMut<Profile>, ResMut<Frame>),
) {
    let has_learnt = profile.progress.has_learnt(level.name());
    if has_learnt && tutorial.is_added() {
        frame.commands.push(GameCommand::EndLessons);
    } else if !has_learnt && tutorial.lesson.is_none() {
        profile.progress.learn(level.name());
    }
}

/// A level with no mission cannot be won, so it is spared the digests.
fn watch_rules(
    _mission: Single<(), With<Mission>>,
    (level, files): (Res<LevelSource>, Res<Files>),
    connection: Option<Res<Connection>>,
    provenance: ResMut<Provenance>,
) {
    let Provenance { rules, retuned_from, received } = provenance.into_inner();
    if files.is_changed() {
        retuned_from.insert(*rules);
    }
    if level.is_changed() {
        retuned_from.clear();
        if connection.is_some_and(|it| !it.is_host) {
            *received = Some(digest_of_parts([&level.text]));
        }
    }
    if files.is_changed() || level.is_changed() {
        *rules = rules_digest(&level, &files);
    }
}

fn save_wins(
    (level, files, provenance): (Res<LevelSource>, Res<Files>, Res<Provenance>),
    mut wins: MessageReader<Won>,
    mut profile: ResMut<Profile>,
) {
    for &Won(score) in wins.read() {
        let was_sent = provenance.received == Some(digest_of_parts([&level.text]));
        let edition = Edition::of(&level, &files, &provenance.retuned_from, was_sent);
        profile.bests_before = profile.progress.add(edition, score);
    }
}

fn tell_of_faults(profile: ResMut<Profile>, mut notices: MessageWriter<Notice>) {
    let Profile { settings, progress, coop, .. } = profile.into_inner();
    let faults =
        settings.faults.drain(..).chain(coop.fault.take()).chain(progress.faults.drain(..));
    notices.write_batch(faults.map(Notice));
}
