//! Takes the local player through a level's lessons, each at their own pace.

use std::collections::BTreeSet;

use bevy::{ecs::message::MessageCursor, prelude::*};
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    id::PlayerId,
    input::{ButtonNames, GameCommand, Input},
    mission::Lessons,
    time::Clock,
};

#[derive(Component, Default)]
pub struct TutorialState {
    /// None once they have finished.
    pub lesson: Option<ActiveLesson>,
    passed: usize,
    /// Since this lesson began.
    cues: BTreeSet<CueKind>,
}

pub struct ActiveLesson {
    /// From 1.
    pub number: usize,
    pub words: String,
    pub pos: Vec3,
}

pub fn begin_or_end(
    input: Single<&Input, With<LocalPlayer>>,
    mut tutorial: Single<&mut TutorialState>,
) {
    for command in &input.commands {
        match command {
            GameCommand::BeginLessons => **tutorial = TutorialState::default(),
            GameCommand::EndLessons => tutorial.passed = usize::MAX,
            _ => {}
        }
    }
}

pub fn teach(
    names: Res<ButtonNames>,
    class: Single<(&Lessons, &mut TutorialState)>,
    me: Single<(&PlayerId, &Input, &Avatar), With<LocalPlayer>>,
    mut cues: ResMut<Messages<Cue>>,
    mut cursor: Local<MessageCursor<Cue>>,
    clock: Res<Clock>,
) {
    let (lessons, mut tutorial) = class.into_inner();
    let (&player, controls, me) = *me;
    for cue in cursor.read(&cues).filter(|cue| cue.by.is_none_or(|by| by == player)) {
        // A thing that is pulled from afar has been taken as surely as one that is reached for.
        tutorial.cues.extend(
            [cue.kind].into_iter().chain((cue.kind == CueKind::Pull).then_some(CueKind::Grab)),
        );
    }
    // Until a frame has run, the device is not known.
    if let Some(lesson) = lessons.get(tutorial.passed).filter(|_| clock.dt > 0.0) {
        let is_there = lesson.then_at.is_none_or(|(at, radius)| me.feet.distance(at.0) < radius.0);
        if lesson.words_for(controls.device).is_empty() {
            tutorial.passed += 1;
        } else if is_there && lesson.cues.iter().all(|cue| tutorial.cues.contains(cue)) {
            tutorial.passed += 1;
            tutorial.cues.clear();
            cues.write(Cue::at(CueKind::Lesson, me.head.pos).felt_by_both());
        }
    }
    tutorial.lesson = lessons.get(tutorial.passed).map(|lesson| ActiveLesson {
        number: tutorial.passed + 1,
        words: names.fill_in(lesson.words_for(controls.device)),
        pos: lesson.at.0,
    });
}
