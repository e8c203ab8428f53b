//! Reads the mission and the lesson out of the world.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_city::LevelSource;
use parapet_core::{
    level::LevelRules,
    mission::{Console, Mission, Progress},
    security::Alarm,
};
use parapet_mission::{ActiveLesson, TutorialState, Waypoints};

use crate::format::{ConsoleState, LessonState, MissionState, Standing};

#[derive(SystemParam)]
pub struct MissionReader<'w, 's> {
    pub level: Res<'w, LevelSource>,
    rules: Res<'w, LevelRules>,
    alarm: Res<'w, Alarm>,
    missions: Query<'w, 's, (&'static Mission, &'static Progress, &'static Waypoints)>,
    consoles: Query<'w, 's, &'static Console>,
    tutorials: Query<'w, 's, &'static TutorialState>,
}

impl MissionReader<'_, '_> {
    pub fn mission(&self) -> Option<MissionState> {
        let (mission, progress, waypoints) = self.missions.single().ok()?;
        let objective = mission.objective(progress);
        let consoles = self.consoles.iter().sort_by_key::<&Console, _>(|it| it.index);
        Some(MissionState {
            name: mission.name.clone(),
            objective: objective.map(|it| it.words.clone()),
            number: progress.objective.saturating_add(1),
            state: match objective {
                None => Standing::Won,
                Some(_) if progress.is_lost => Standing::Lost,
                Some(_) => Standing::Running,
            },
            goals: waypoints.to_vec(),
            consoles: consoles
                .filter_map(|it| {
                    Some(ConsoleState {
                        pos: it.pad,
                        progress: it.work?.share,
                        terminal: it.ports.is_some(),
                    })
                })
                .collect(),
            checkpoint: self.rules.checkpoint.pos,
            alarm: self.alarm.level,
            score: progress.score,
        })
    }

    pub fn lesson(&self) -> Option<LessonState> {
        let ActiveLesson { number, words, pos } = self.tutorials.single().ok()?.lesson.as_ref()?;
        Some(LessonState { number: *number, words: words.clone(), pos: *pos })
    }
}
