//! Aiming, firing and reloading the gun in the main hand.

use bevy::prelude::*;
use parapet_core::{id::Id, input::Action, math::Pose};
use parapet_snapshot::{GunState, ItemState};

use crate::{geometry::facing, pilot::Pilot, stuck::Outcome};

impl Pilot {
    pub fn gun(&self) -> Outcome<&GunState> {
        let gun = self.holding(self.main_hand).and_then(|item| item.gun.as_ref());
        gun.ok_or_else(|| self.stuck("had no gun in the main hand"))
    }

    fn socket_of(&self, item: Option<&ItemState>, name: &str) -> Outcome<Pose> {
        let socket = item.and_then(|item| item.sockets.get(name));
        socket.copied().ok_or_else(|| self.stuck(format!("held nothing with a {name} socket")))
    }

    fn gun_socket(&self, name: &str) -> Outcome<Pose> {
        self.socket_of(self.holding(self.main_hand), name)
    }

    /// From the next step on, the barrel is on the point.
    pub fn aim(&mut self, point: Vec3) -> Outcome {
        self.look_at(point);
        let grip = self.gun_socket("grip")?.within(self.gun_socket("muzzle")?);
        let from_eyes = self.tuning.shooting.aiming.0 - Vec3::Z * grip.pos.z;
        let muzzle = facing(facing(self.eyes(), point) * from_eyes, point);
        self.reach(self.main_hand, muzzle * grip);
        Ok(())
    }

    /// One round, after reloading if need be. Returns what it hit.
    pub async fn fire(&mut self, point: Vec3) -> Outcome<Option<Id>> {
        if !self.gun()?.chambered {
            self.reload().await?;
        }
        self.aim(point)?;
        self.step_frame().await?;
        let side = self.main_hand;
        self.step_with(0.0, |controls| controls.hands[side].trigger = 1.0).await?;
        let hit = self.seen_hit();
        self.step_for(self.tuning.shooting.recovery_time.0).await?;
        Ok(hit.or(self.seen_hit()))
    }

    /// In the last step. Only the player's own shots have this field.
    fn seen_hit(&self) -> Option<Id> {
        self.now.events.iter().find_map(|event| event["saw_hit"].as_u64()).map(Id)
    }

    /// With the off hand, which must be empty.
    pub async fn reload(&mut self) -> Outcome {
        self.halt().await?;
        let (tuning, side) = (self.tuning.shooting, self.main_hand);
        let attempt = self.attempt("reloading", self.tuning.timeouts.reload.0);
        loop {
            self.keep_trying(&attempt)?;
            if self.holding(self.off_hand()).is_some() {
                return Err(self.stuck("the off hand was full"));
            }
            self.pitch = 0.0;
            let eyes = Pose::new(self.eyes(), Quat::from_rotation_y(self.yaw));
            self.put(side, eyes * Pose::from(tuning.reloading).for_side(side)).await?;
            if self.gun()?.magazine.is_some() {
                self.tap(Action::eject(side)).await?;
                self.step_for(tuning.eject_time.0).await?;
            }
            self.insert_magazine().await?;
            if !self.gun()?.chambered {
                self.charge().await?;
            }
            self.hand_targets = default();
            self.step().await?;
            if self.gun()?.chambered && self.holding(side).is_some_and(|gun| gun.rounds > 0) {
                return Ok(());
            }
        }
    }

    async fn insert_magazine(&mut self) -> Outcome {
        let (tuning, side) = (self.tuning.shooting, self.off_hand());
        self.grip_at(side, Pose::at(self.me().pouch), true).await?;
        let magazine = self.holding(side).ok_or_else(|| self.stuck("the pouch gave nothing"))?;
        let hold = self.socket_of(Some(magazine), "hold")?.within(magazine.pose);
        for (socket, depth) in [
            ("well_mouth", -tuning.line_up_below.0),
            ("well_mouth", 0.0),
            ("well_seat", tuning.push_past_seat.0),
        ] {
            self.put(side, self.gun_socket(socket)? * Pose::at(Vec3::Y * depth) * hold).await?;
        }
        self.grips[side] = 0.0;
        self.step().await
    }

    async fn charge(&mut self) -> Outcome {
        let side = self.off_hand();
        self.grip_at(side, self.gun_socket("handle")?, true).await?;
        let back = -self.gun_socket("muzzle")?.forward() * self.tuning.shooting.handle_pull.0;
        self.put(side, Pose::at(back) * self.gun_socket("handle")?).await?;
        self.let_go(side).await
    }
}
