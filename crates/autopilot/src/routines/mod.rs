//! Routes that need no knowledge of the level and never end, to put a load on the game.

mod skirmish;
mod sweep;

use std::str::FromStr;

use parapet_core::{avatar::Socket, math::Pose};
use parapet_snapshot::ItemState;

use crate::{autopilot::Autopilot, pilot::Pilot, stuck::Outcome, tuning::AutopilotTuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    /// Strafes, fires bursts at guards, reloads by hand, and drops and fetches guns.
    Skirmish,
    /// Strafes and fires by the clock, at nobody. It needs the `assisted_reload` setting.
    Sweep,
}

impl Routine {
    pub fn start(self, tuning: AutopilotTuning, seed: u64) -> Autopilot {
        Autopilot::new(tuning, async move |mut pilot: Pilot| {
            pilot.must_survive = false;
            match self {
                Self::Skirmish => skirmish::run(&mut pilot, seed).await,
                Self::Sweep => sweep::run(&mut pilot).await,
            }
        })
    }
}

impl FromStr for Routine {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "skirmish" => Ok(Self::Skirmish),
            "sweep" => Ok(Self::Sweep),
            _ => Err("the routines are skirmish and sweep"),
        }
    }
}

impl Pilot {
    fn is_armed(&self) -> bool {
        self.hand(self.main_hand).socket == Some(Socket::Grip)
    }

    /// Those that no partner is holding.
    fn free_guns(&self) -> impl Iterator<Item = &ItemState> {
        let hands = || self.now.players.iter().flat_map(|it| [it.left.holding, it.right.holding]);
        let guns = self.now.items.iter().filter(|item| item.gun.is_some());
        guns.filter(move |gun| hands().all(|held| held != Some(gun.id)))
    }

    /// Closes the main hand there at once, however far off, and brings it back.
    async fn grab(&mut self, pose: Pose) -> Outcome {
        self.reach(self.main_hand, pose);
        self.grips[self.main_hand] = 1.0;
        self.step().await?;
        self.hand_targets[self.main_hand] = None;
        self.step_for(self.tuning.hands.settle_time.0).await
    }
}
