//! The player that a route commands: what it last saw, and the step that every skill is made of.

use std::{collections::BTreeSet, mem};

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    guard::Alert,
    input::{Action, Controls},
    math::{Side, Sided},
};
use parapet_snapshot::{MissionState, PlayerState, Snapshot};

use crate::{
    geometry::{show, yaw_of},
    history::PlayLog,
    link::SharedState,
    senses::Senses,
    stuck::Outcome,
    targets::{HandGoal, Strafe},
    tuning::AutopilotTuning,
};

/// Each skill returns once it is done, or with [`Stuck`](crate::Stuck).
pub struct Pilot {
    /// The latest snapshot.
    pub now: Snapshot,
    pub history: PlayLog,
    pub tuning: AutopilotTuning,

    /// Whether a guard who starts to fight ends the route.
    pub must_hide: bool,
    /// Whether going down, or falling and being put back, ends the route.
    pub must_survive: bool,
    /// Whether `stalk` leaves the cloak on while nobody is looking.
    pub keeps_cloak: bool,
    /// The hand for the gun.
    pub main_hand: Side,
    /// Metres by which a chair lowers the head and the hands.
    pub seat_drop: f32,
    /// As in the settings. The pilot's seconds are the game's.
    pub game_speed: f64,

    /// The buttons that are down.
    pub held: BTreeSet<Action>,
    /// The way to move, as X and Z in the world. A length of 1 is a full push.
    pub stick: Vec2,
    pub grips: Sided<f32>,
    /// The head's turn in the world, in radians to the left of −Z and upward.
    pub yaw: f32,
    pub pitch: f32,
    /// A hand with none rests.
    pub(crate) hand_targets: Sided<Option<HandGoal>>,
    /// While there is one, it has the stick.
    pub(crate) strafe: Option<Strafe>,

    /// Seconds of frames so far. Unlike the game's time, it goes on in a pause.
    pub(crate) elapsed: f64,
    pub(crate) doing: String,
    /// While it is fallible.
    pub(crate) senses: Option<Senses>,
    /// Where it has been, the latest last, to fall back along.
    pub(crate) trail: Vec<Vec3>,
    link: SharedState,
}

impl Pilot {
    pub(crate) async fn start(link: SharedState, tuning: AutopilotTuning) -> Self {
        let now = link.frame_and_snapshot().await;
        let mut history = PlayLog::default();
        history.add_events(&now);
        Self {
            yaw: yaw_of(now.player.head.forward().xz()),
            pitch: 0.0,
            now,
            history,
            tuning,
            must_hide: false,
            must_survive: true,
            keeps_cloak: false,
            main_hand: Side::Right,
            seat_drop: 0.0,
            game_speed: 1.0,
            held: default(),
            stick: Vec2::ZERO,
            grips: default(),
            hand_targets: default(),
            strafe: None,
            elapsed: 0.0,
            doing: "starting".into(),
            senses: None,
            trail: Vec::new(),
            link,
        }
    }

    pub fn me(&self) -> &PlayerState {
        &self.now.player
    }

    /// Of the feet.
    pub fn pos(&self) -> Vec3 {
        self.me().pos
    }

    pub fn eyes(&self) -> Vec3 {
        self.me().head.pos
    }

    /// Over the ground.
    pub fn speed(&self) -> f32 {
        self.me().vel.xz().length()
    }

    pub fn is_standing(&self) -> bool {
        matches!(self.me().mode, Mode::Ground | Mode::Slide)
    }

    /// The level way from the feet to a point.
    pub fn to(&self, point: Vec3) -> Vec2 {
        (point - self.pos()).xz()
    }

    pub fn mission(&self) -> Outcome<&MissionState> {
        self.now.mission.as_ref().ok_or_else(|| self.stuck("there was no mission"))
    }

    /// Of the game's time, in the next frame.
    pub fn frame_seconds(&self) -> f32 {
        (self.link.frame_seconds() * self.game_speed) as f32
    }

    /// Metres that it will go before it next looks.
    pub(crate) fn step_length(&self) -> f32 {
        self.speed() * self.tuning.look_every.0
    }

    /// Runs the usual time between two looks.
    pub async fn step(&mut self) -> Outcome {
        self.step_for(self.tuning.look_every.0).await
    }

    pub async fn step_frame(&mut self) -> Outcome {
        self.step_for(0.0).await
    }

    /// Runs the nearest whole number of frames, and at least one, and then looks.
    pub async fn step_for(&mut self, seconds: f32) -> Outcome {
        self.step_with(seconds, |_| {}).await
    }

    /// The same, with controls changed for this step only.
    pub async fn step_with(&mut self, seconds: f32, change: impl FnOnce(&mut Controls)) -> Outcome {
        self.send_controls(change);
        let end = self.elapsed + f64::from(seconds);
        while self.elapsed + 1.5 * f64::from(self.frame_seconds()) < end {
            self.count_frame();
            self.link.frame().await;
        }
        self.count_frame();
        let before = mem::replace(&mut self.now, self.link.frame_and_snapshot().await);
        if let Some(senses) = &mut self.senses {
            senses.filter(&mut self.now, &self.tuning.limits);
        }
        self.review(&before)
    }

    /// One frame with no snapshot after it.
    pub(crate) async fn step_blind(&mut self, change: impl FnOnce(&mut Controls)) {
        self.send_controls(change);
        self.count_frame();
        self.link.frame().await;
    }

    fn send_controls(&mut self, change: impl FnOnce(&mut Controls)) {
        if let Some(strafe) = &mut self.strafe {
            self.stick = strafe.steer(self.now.player.pos, &self.tuning.skirmish);
        }
        let mut controls = self.controls();
        change(&mut controls);
        self.link.set_controls(controls);
    }

    fn count_frame(&mut self) {
        self.elapsed += f64::from(self.frame_seconds());
    }

    fn review(&mut self, before: &Snapshot) -> Outcome {
        self.history.add_events(&self.now);
        if before.level != self.now.level {
            return Ok(());
        }
        let seconds = (self.now.time - before.time) as f32;
        let fastest = before.player.vel.length().max(self.me().vel.length());
        let moved = before.player.pos.distance(self.pos());
        let was_put_back = moved > fastest * seconds + self.tuning.teleport_beyond.0;
        self.history.add_movement(&self.now, if was_put_back { 0.0 } else { moved }, seconds);
        if self.must_survive && was_put_back {
            Err(self.stuck(format!("fell from {}, and was put back", show(before.player.pos))))
        } else if self.must_survive && self.me().mode == Mode::Down {
            Err(self.stuck("went down"))
        } else if self.must_hide && self.now.guards.iter().any(|it| it.state == Alert::Fighting) {
            Err(self.stuck("was seen"))
        } else {
            Ok(())
        }
    }
}
