//! Takes the local player through a level's lessons, each at their own pace.

use std::collections::BTreeSet;

use bevy::{ecs::message::MessageCursor, prelude::*};
use parapet_core::{
    Avatar, ButtonNames, Clock, Controls, Cue, CueKind, GameCommand, GameCommands, Lessons,
    LocalPlayer,
};

#[derive(Component, Default)]
pub struct Pupil {
    /// None once they have finished.
    pub lesson: Option<Teaching>,
    passed: usize,
    /// Since this lesson began.
    cues: BTreeSet<CueKind>,
}

pub struct Teaching {
    /// From 1.
    pub number: usize,
    pub words: String,
    pub pos: Vec3,
}

pub fn begin_or_end(commands: Res<GameCommands>, mut pupil: Single<&mut Pupil>) {
    for command in commands.iter() {
        match command {
            GameCommand::BeginLessons => **pupil = Pupil::default(),
            GameCommand::EndLessons => pupil.passed = usize::MAX,
            _ => {}
        }
    }
}

pub fn teach(
    (controls, names): (Res<Controls>, Res<ButtonNames>),
    class: Single<(&Lessons, &mut Pupil)>,
    me: Single<&Avatar, With<LocalPlayer>>,
    mut cues: ResMut<Messages<Cue>>,
    mut cursor: Local<MessageCursor<Cue>>,
    clock: Res<Clock>,
) {
    let (lessons, mut pupil) = class.into_inner();
    for cue in cursor.read(&cues) {
        // A thing that is pulled from afar has been taken as surely as one that is reached for.
        pupil.cues.extend(
            [cue.kind].into_iter().chain((cue.kind == CueKind::Pull).then_some(CueKind::Grab)),
        );
    }
    // Until a frame has run, the device is not known.
    if let Some(lesson) = lessons.get(pupil.passed).filter(|_| clock.dt > 0.0) {
        let is_there = lesson.then_at.is_none_or(|(at, radius)| me.feet.distance(at.0) < radius.0);
        if lesson.words_for(controls.device).is_empty() {
            pupil.passed += 1;
        } else if is_there && lesson.cues.iter().all(|cue| pupil.cues.contains(cue)) {
            pupil.passed += 1;
            pupil.cues.clear();
            cues.write(Cue::at(CueKind::Lesson, me.head.pos).felt_by_both());
        }
    }
    pupil.lesson = lessons.get(pupil.passed).map(|lesson| Teaching {
        number: pupil.passed + 1,
        words: names.fill_in(lesson.words_for(controls.device)),
        pos: lesson.at.0,
    });
}
