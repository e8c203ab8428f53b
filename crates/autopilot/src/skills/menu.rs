//! Pressing the menu's buttons by pointing at them.

use parapet_core::input::Action;
use parapet_snapshot::ButtonState;

use crate::{pilot::Pilot, stuck::Outcome};

impl Pilot {
    /// The first whose label starts so.
    pub fn button(&self, label: &str) -> Option<&ButtonState> {
        self.now.panel.as_ref()?.buttons.iter().find(|button| button.label.starts_with(label))
    }

    /// It opens the menu if no panel is showing.
    pub async fn press(&mut self, label: &str) -> Outcome {
        if !self.now.paused {
            self.halt().await?;
        }
        if self.now.panel.is_none() {
            self.tap(Action::Menu).await?;
        }
        let side = self.free_hand()?;
        let attempt = self.attempt(format!("pointing at {label:?}"), self.tuning.timeouts.point.0);
        loop {
            self.keep_trying(&attempt)?;
            self.step_for(self.tuning.hands.settle_time.0).await?;
            let missing = || self.stuck(format!("the panel was {:?}", self.now.panel));
            let button = self.button(label).ok_or_else(missing)?;
            if button.pointed_at && self.hand_targets[side].is_some() {
                break;
            }
            self.point_at(side, button.pos);
        }
        self.step_with(0.0, |controls| controls.hands[side].trigger = 1.0).await?;
        self.rest(side).await
    }
}
