//! A level's mission, and how far it has got. `docs/levels.md` describes each goal.

mod lesson;

pub use lesson::{Lesson, Lessons};

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    math::Pose,
    units::{Metres, Seconds, Spot, Xyz},
};

#[derive(Component, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[require(Pose, Progress)]
pub struct Mission {
    pub name: String,
    #[serde(default)]
    pub brief: String,
    /// Its place on the board. Those with none come last.
    #[serde(default)]
    pub order: Option<u32>,
    pub objectives: Vec<Objective>,
    /// Each with its radius.
    #[serde(default)]
    pub checkpoints: Vec<(Metres, Spot)>,
}

impl Mission {
    /// None once the mission is won.
    pub fn objective(&self, progress: &Progress) -> Option<&Objective> {
        self.objectives.get(progress.objective)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub words: String,
    pub goal: Goal,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    Reach {
        at: Xyz,
        radius: Metres,
    },
    Leave {
        at: Xyz,
        radius: Metres,
    },
    Work {
        consoles: Vec<Spot>,
        takes: Seconds,
        #[serde(default)]
        lasts: Option<Seconds>,
        #[serde(default)]
        is_alarm: bool,
    },
    Patch {
        terminals: Vec<Spot>,
        takes: Seconds,
    },
    Operate(Vec<Arc<str>>),
    Take(Spot),
    Deliver {
        at: Xyz,
        radius: Metres,
    },
}

/// The authority keeps it, and sends it out whole.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// False on a client that has yet to hear from the server.
    pub is_known: bool,
    /// How many objectives are behind.
    pub objective: usize,
    /// Those of the present objective.
    pub consoles: Vec<ConsoleWork>,
    pub checkpoint: Option<usize>,
    pub is_core_out: bool,
    /// Everyone is down, and play is about to go back.
    pub is_lost: bool,
    pub score: Score,
}

impl Progress {
    pub fn is_valid(&self) -> bool {
        let is_valid =
            |work: &ConsoleWork| (0.0..=1.0).contains(&work.share) && work.done_for.is_finite();
        self.score.seconds.is_finite()
            && self.score.seconds >= 0.0
            && self.consoles.iter().all(is_valid)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConsoleWork {
    /// 0..1.
    pub share: f32,
    /// Seconds since it was finished.
    pub done_for: f32,
}

/// Of the whole team. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub seconds: f64,
    /// How many fights have begun.
    pub seen: u32,
    pub shots: u32,
}

#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Console {
    pub objective: usize,
    pub index: usize,
    /// Where a hand works it, or the port that a terminal wants next.
    pub pad: Vec3,
    /// A terminal's, in the order in which it wants them. A console has none.
    pub ports: Option<[Pose; Self::PORTS]>,
    /// While its objective is the present one.
    pub work: Option<ConsoleWork>,
}

impl Console {
    pub const PORTS: usize = 4;

    /// The one that wants the plug now.
    pub fn port(&self) -> Option<Pose> {
        let done = self.work.map_or(0.0, |work| work.share) * Self::PORTS as f32;
        Some(self.ports?[(done as usize).min(Self::PORTS - 1)])
    }

    pub fn needs_hand(&self) -> bool {
        self.work.is_some_and(|work| work.share < 1.0)
    }
}

#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Cradle {
    /// Where the core lies in it.
    pub rest: Pose,
}

/// The local player's mission has just been won.
#[derive(Message, Clone, Copy, Debug)]
pub struct Won(pub Score);
