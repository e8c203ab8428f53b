//! Taking things, the holsters, and consoles.

use bevy::prelude::*;
use parapet_core::{
    input::HandControls,
    math::{Pose, Side},
};
use parapet_snapshot::{ConsoleState, HandState, ItemState, Standing};

use crate::{
    geometry::{facing, show},
    pilot::Pilot,
    stuck::Outcome,
};

/// The belt turns after the head and the hands, so a holster has moved by the time it is reached.
const REACHES_FOR_HOLSTER: usize = 3;

impl Pilot {
    pub fn hand(&self, side: Side) -> &HandState {
        match side {
            Side::Left => &self.me().left,
            Side::Right => &self.me().right,
        }
    }

    pub fn off_hand(&self) -> Side {
        self.main_hand.other()
    }

    pub fn holding(&self, side: Side) -> Option<&ItemState> {
        let id = self.hand(side).holding?;
        self.now.items.iter().find(|item| item.id == id)
    }

    pub(crate) fn free_hand(&self) -> Outcome<Side> {
        let free = Side::BOTH.into_iter().find(|&side| self.hand(side).holding.is_none());
        free.ok_or_else(|| self.stuck("had no hand free"))
    }

    /// Where a hand goes to take or press what is at the point.
    pub(crate) fn over(&self, point: Vec3) -> Pose {
        Pose::at(point + Vec3::Y * self.tuning.hands.above.0)
    }

    fn reach_if_near(&mut self, side: Side, pose: Pose) -> Outcome {
        if pose.pos.distance(self.eyes()) > self.tuning.hands.reach.0 {
            return Err(self.stuck(format!("{} was out of reach", show(pose.pos))));
        }
        self.reach(side, pose);
        Ok(())
    }

    /// Moves a hand to a grip pose in the world.
    pub async fn put(&mut self, side: Side, pose: Pose) -> Outcome {
        self.reach_if_near(side, pose)?;
        self.step_for(self.tuning.hands.move_time.0).await
    }

    /// The hand gets there, and only then closes or opens.
    pub async fn grip_at(&mut self, side: Side, pose: Pose, is_closed: bool) -> Outcome {
        self.reach_if_near(side, pose)?;
        self.step_for(self.tuning.hands.settle_time.0).await?;
        self.grips[side] = f32::from(is_closed);
        self.step_for(self.tuning.hands.settle_time.0).await
    }

    pub async fn let_go(&mut self, side: Side) -> Outcome {
        self.grips[side] = 0.0;
        self.step_for(self.tuning.hands.settle_time.0).await
    }

    pub async fn rest(&mut self, side: Side) -> Outcome {
        self.hand_targets[side] = None;
        self.step().await
    }

    pub fn point_at(&mut self, side: Side, point: Vec3) {
        self.look_at(point);
        let hand = facing(facing(self.eyes(), point) * self.tuning.hands.pointing.0, point);
        self.reach(side, hand * Pose::turned(HandControls::usual_aim().inverse()));
    }

    /// Takes the nearest gun of that name, or `core`, in the main hand. It must be within reach.
    pub async fn take(&mut self, kind: &str) -> Outcome {
        self.take_with(self.main_hand, kind).await
    }

    pub async fn take_with(&mut self, side: Side, kind: &str) -> Outcome {
        self.halt().await?;
        let attempt = self.attempt(format!("taking the {kind}"), self.tuning.timeouts.take.0);
        while self.holding(side).is_none_or(|item| item.kind != kind) {
            self.keep_trying(&attempt)?;
            let items = self.now.items.iter().filter(|item| item.kind == kind);
            let nearest = self.nearest(items, |item| item.pose.pos);
            let pos = nearest.ok_or_else(|| self.stuck("there was none"))?.pose.pos;
            self.look_at(pos);
            self.grips[side] = 0.0;
            self.grip_at(side, self.over(pos), true).await?;
        }
        self.rest(side).await
    }

    /// To the eyes.
    pub(crate) fn nearest<T>(
        &self,
        things: impl Iterator<Item = T>,
        pos: impl Fn(&T) -> Vec3,
    ) -> Option<T> {
        let eyes = self.eyes();
        things.min_by(|a, b| pos(a).distance(eyes).total_cmp(&pos(b).distance(eyes)))
    }

    /// Puts the main hand's gun in the holster on that hip.
    pub async fn holster(&mut self) -> Outcome {
        self.use_holster(self.main_hand, 0, false).await
    }

    /// Closes or opens a hand at a holster. They count from 0.
    pub async fn use_holster(&mut self, side: Side, slot: usize, is_closed: bool) -> Outcome {
        self.halt().await?;
        for _ in 0..REACHES_FOR_HOLSTER {
            self.put(side, Pose::at(self.me().holsters[slot])).await?;
        }
        self.grip_at(side, Pose::at(self.me().holsters[slot]), is_closed).await?;
        self.rest(side).await
    }

    /// Rests a free hand on the nearest console until it is done, or plugs the cable into each port.
    pub async fn work(&mut self) -> Outcome {
        self.work_unless(|_| false).await.map(drop)
    }

    /// Returns false if it broke off because of `unless`.
    pub async fn work_unless(&mut self, unless: impl Fn(&Self) -> bool) -> Outcome<bool> {
        self.halt().await?;
        let (side, objective) = (self.free_hand()?, self.mission()?.number);
        let console = self.console().ok_or_else(|| self.stuck("there was no console to work"))?;
        let (pad, is_terminal) = (console.pos, console.terminal);
        self.look_at(pad);
        if is_terminal {
            self.step_for(self.tuning.hands.settle_time.0).await?;
            let wrist = self.hand(side.other()).pose * self.tuning.hands.wrist.0;
            self.grip_at(side, Pose::at(wrist), true).await?;
        }
        let attempt =
            self.attempt(format!("working at {}", show(pad)), self.tuning.timeouts.console.0);
        while let Some(pad) = self.next_pad(objective).filter(|_| !unless(self)) {
            self.keep_trying(&attempt)?;
            self.put(side, self.over(pad)).await?;
        }
        self.grips[side] = 0.0;
        self.rest(side).await?;
        Ok(self.next_pad(objective).is_none())
    }

    /// None once the nearest console, or that objective, is done.
    fn next_pad(&self, objective: usize) -> Option<Vec3> {
        self.now
            .mission
            .as_ref()
            .filter(|it| it.number == objective && it.state == Standing::Running)?;
        self.console().filter(|it| it.progress < 1.0).map(|it| it.pos)
    }

    fn console(&self) -> Option<&ConsoleState> {
        self.nearest(self.now.mission.as_ref()?.consoles.iter(), |console| console.pos)
    }
}
