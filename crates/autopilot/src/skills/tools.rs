//! The cloak, gadgets, and the levers that cut the power.

use bevy::prelude::*;
use parapet_core::{input::Action, math::Pose};

use crate::{pilot::Pilot, stuck::Outcome};

/// Metres that a lever's handle goes, out from its wall and down: half way, and all the way.
const LEVER_SWING: [Vec3; 2] = [Vec3::new(0.0, -0.25, 0.15), Vec3::new(0.0, -0.55, 0.0)];

impl Pilot {
    /// It stays on until it is turned off, or fails.
    pub async fn set_cloak(&mut self, is_on: bool) -> Outcome {
        if is_on == self.history.is_cloak_on { Ok(()) } else { self.tap(Action::Cloak).await }
    }

    /// With the off hand, from that holster, and lobbed the way that it faces.
    pub async fn throw_from(&mut self, slot: usize, toward: Vec3) -> Outcome {
        let side = self.off_hand();
        self.use_holster(side, slot, true).await?;
        self.look_at(toward);
        self.step_for(self.tuning.hands.settle_time.0).await?;
        self.hold(Action::Throw, true);
        self.let_go(side).await?;
        self.hold(Action::Throw, false);
        Ok(())
    }

    /// Shoots the emitter of the beam that begins nearest to a point, unless that is off.
    pub async fn break_beam(&mut self, near: Vec3) -> Outcome {
        let attempt = self.attempt("breaking a beam", self.tuning.timeouts.fight.0);
        loop {
            self.keep_trying(&attempt)?;
            let beams = self.now.devices.iter().filter(|it| it.kind == "beam");
            let beam = beams.min_by(|a, b| a.pos.distance(near).total_cmp(&b.pos.distance(near)));
            let Some((beam, emitter)) = beam.filter(|it| it.on).map(|it| (it.id, it.pos)) else {
                return self.rest(self.main_hand).await;
            };
            self.halt().await?;
            let point = self.point_of_aim(beam, emitter);
            self.fire(point).await?;
        }
    }

    /// The one with that name, which must be within reach.
    pub async fn pull_lever(&mut self, name: &str) -> Outcome {
        self.halt().await?;
        let lever = self.now.mechanisms.iter().find(|it| it.name.as_deref() == Some(name));
        let lever = lever.ok_or_else(|| self.stuck(format!("there was no `{name}`")))?;
        let (side, handle, turn) = (self.free_hand()?, lever.handles[0], lever.pose.rot);
        if lever.on {
            return Ok(());
        }
        self.look_at(handle);
        self.grip_at(side, Pose::at(handle), true).await?;
        for swing in LEVER_SWING {
            self.put(side, Pose::at(handle + turn * swing)).await?;
            self.step_for(self.tuning.hands.settle_time.0).await?;
        }
        self.let_go(side).await?;
        self.rest(side).await
    }
}
