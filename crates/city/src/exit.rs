//! Going to another level, by a door or from the menu. The `game` crate makes the change itself.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    avatar::{Avatar, Stalled},
    courier::{Couriers, LocalPlayer},
    cue::{Cue, CueKind},
    data::{DataError, Files},
    id::{Id, PlayerId},
    input::{GameCommand, Input},
    level::LevelExit,
    math::Pose,
    notice::Notice,
    time::Clock,
    tuning_file,
    units::{Fraction, Metres, Seconds},
};
use serde::Deserialize;

use crate::{build::LevelBuild, level::Level, source::LevelSource};

/// Bytes.
const LONGEST_NAME: usize = 255;

tuning_file!(ExitTuning, "tuning/travel.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExitTuning {
    door_reach: Metres,
    fade: Seconds,
    built_by: Fraction,
}

#[derive(Component)]
#[require(Pose)]
pub struct Door {
    pub level: String,
    /// How many players stand in it, and how many it waits for.
    pub present: (usize, usize),
    was_full: bool,
}

impl Door {
    /// Whoever starts in it must step out first.
    pub(crate) fn to(level: String) -> Self {
        Self { level, present: (0, 0), was_full: true }
    }
}

/// The authority's next level, which waits for the [`LevelExit`]'s fade.
#[derive(Resource)]
pub struct NextLevel(pub Level);

pub fn request_level(
    mut couriers: Couriers<(&PlayerId, &Input)>,
    mut claims: MessageWriter<Claimed>,
) {
    for (&by, input) in &mut couriers {
        for command in &input.commands {
            if let GameCommand::Travel(level) = command {
                claims.write(Claimed { by, claim: Claim::Travel { level: level.clone() } });
            }
        }
    }
}

pub fn count_at_doors(
    tuning: Res<ExitTuning>,
    players: Query<&Avatar, (With<Id>, Without<Stalled>)>,
    mut doors: Query<(&mut Door, &Pose)>,
) {
    for (mut door, pose) in &mut doors {
        let within = players.iter().filter(|it| it.feet.distance(pose.pos) < tuning.door_reach.0);
        door.present = (within.count(), players.count());
    }
}

pub fn validate_exit(
    mut commands: Commands,
    (files, present): (Res<Files>, Res<LevelSource>),
    exit: Option<Res<LevelExit>>,
    mut doors: Query<&mut Door>,
    mut claims: MessageReader<Claimed>,
    mut verdicts: MessageWriter<Verdict>,
) {
    let mut wanted = claims
        .read()
        .filter_map(|claimed| match &claimed.claim {
            Claim::Travel { level } if level.len() <= LONGEST_NAME => Some(level.clone()),
            _ => None,
        })
        .last();
    for mut door in doors.iter_mut().filter(|door| door.present.1 > 0) {
        let is_full = door.present.0 == door.present.1;
        if !std::mem::replace(&mut door.was_full, is_full) && is_full {
            wanted = Some(door.level.clone());
        }
    }
    let Some(name) = wanted.filter(|_| exit.is_none()) else {
        return;
    };
    let same = (name == present.name()).then(|| present.clone());
    if same.is_none()
        && let Err(error) = LevelSource::check_name(&files, &name)
    {
        verdicts.write(refusal(&error));
        return;
    }
    let source = move |files: &Files| same.map_or_else(|| LevelSource::named(files, &name), Ok);
    commands.insert_resource(LevelBuild::start(&files, source));
    verdicts.write(Verdict::LevelEnding);
}

/// It goes by the fade and not by the thread, so that a replay changes level in the same frame.
pub fn finish_build(world: &mut World) {
    let due = world.resource::<ExitTuning>().built_by.0;
    let is_due = world.get_resource::<LevelExit>().is_some_and(|it| it.fade >= due);
    match is_due.then(|| world.remove_resource().map(LevelBuild::finish)).flatten() {
        Some(Ok(level)) => world.insert_resource(NextLevel(level)),
        Some(Err(error)) => _ = world.write_message(refusal(&error)),
        None => {}
    }
}

fn refusal(error: &DataError) -> Verdict {
    Verdict::CannotLoadLevel { why: error.notice("That level cannot be loaded.") }
}

pub fn fade_out(
    mut commands: Commands,
    (clock, tuning): (Res<Clock>, Res<ExitTuning>),
    exit: Option<ResMut<LevelExit>>,
    mut verdicts: MessageReader<Verdict>,
) {
    for verdict in verdicts.read() {
        match verdict {
            Verdict::LevelEnding => commands.init_resource::<LevelExit>(),
            Verdict::CannotLoadLevel { .. } => commands.remove_resource::<LevelExit>(),
            _ => {}
        }
    }
    if let Some(mut exit) = exit {
        exit.fade = (exit.fade + clock.dt / tuning.fade.0.max(f32::EPSILON)).min(1.0);
    }
}

pub fn announce_exit(
    me: Single<&Avatar, With<LocalPlayer>>,
    mut verdicts: MessageReader<Verdict>,
    (mut cues, mut notices): (MessageWriter<Cue>, MessageWriter<Notice>),
) {
    for verdict in verdicts.read() {
        match verdict {
            Verdict::LevelEnding => _ = cues.write(Cue::at(CueKind::Depart, me.head.pos)),
            Verdict::CannotLoadLevel { why } => _ = notices.write(Notice(why.clone())),
            _ => {}
        }
    }
}

pub fn cancel_exit(mut commands: Commands) {
    commands.remove_resource::<LevelExit>();
    commands.remove_resource::<LevelBuild>();
    commands.remove_resource::<NextLevel>();
}
