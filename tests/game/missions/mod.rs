//! Objectives, checkpoints, lessons, going from level to level, and what is kept of it all.

mod goals;
mod keyboard;
mod lessons;
mod recovery;
mod results;
mod safe_roof;
mod travel;

use bevy::prelude::*;
use parapet::{MissionState, Standing, Start};
use parapet_core::{Action, GameCommand, Mode, Pose, Side};

use crate::{harness::*, measure::*, staging::*};

pub fn mission_text(goals: &[&str], more: &str) -> String {
    let objectives = goals
        .iter()
        .enumerate()
        .map(|(nth, goal)| format!("(words: \"Goal {nth}\", goal: {goal}),"));
    format!("mission: (name: \"Trial\", objectives: [{}], {more}),", objectives.collect::<String>())
}

fn on_mission(goals: &[&str]) -> Start {
    floor_with("", &mission_text(goals, ""))
}

const TAKE: &str = "Take((at: Xyz(0.0, 0.0, -1.0)))";
pub const REACH: &str = "Reach(at: Xyz(0.0, 0.0, -6.0), radius: Metres(1.0))";
const DELIVER: &str = "Deliver(at: Xyz(8.0, 0.0, 0.0), radius: Metres(2.0))";

impl Player {
    fn mission(&self) -> &MissionState {
        self.now.mission.as_ref().unwrap()
    }

    fn core(&self) -> &parapet::ItemState {
        self.now.items.iter().find(|item| item.kind == "core").expect("the core is out")
    }

    fn put_hand(&mut self, side: Side, at: Vec3) {
        self.controls.hands[side].pose = Pose::at(at).within(self.now.player.origin);
        self.run(0.1);
    }

    fn take_core(&mut self) {
        self.run(0.1);
        self.put_hand(Side::Left, self.core().pose.pos);
        self.controls.hands.left.grip = 1.0;
        self.run(0.2);
        self.put_hand(Side::Left, self.feet() + Vec3::new(-0.3, 1.3, -0.2));
    }
}
