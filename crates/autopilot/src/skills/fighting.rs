//! Shooting guards and taking them down.

use bevy::prelude::*;
use parapet_core::{id::Id, input::Action};
use parapet_snapshot::Standing;

use super::running::{Arrival, Pace};
use crate::{pilot::Pilot, stuck::Outcome};

/// From the frame in which it reads a guard's speed to the one in which the round leaves.
const FRAMES_TO_FIRE: f32 = 2.0;

impl Pilot {
    fn is_dead(&self, guard: Id) -> bool {
        self.guard(guard).is_ok_and(|guard| guard.state.is_down())
    }

    /// Returns whether it hit.
    async fn fire_at(&mut self, guard: Id) -> Outcome<bool> {
        if !self.gun()?.chambered {
            self.reload().await?;
        }
        let before = self.head_of(guard)?;
        self.aim(before)?;
        self.step_frame().await?;
        let head = self.head_of(guard)?;
        Ok(self.fire(head + (head - before) * FRAMES_TO_FIRE).await? == Some(guard))
    }

    async fn keep_firing(&mut self, guard: Id) -> Outcome {
        let mut misses = 0;
        while misses < self.tuning.fighting.most_misses.get() && !self.is_dead(guard) {
            misses += u8::from(!self.fire_at(guard).await?);
        }
        Ok(())
    }

    /// Fires whenever the guard is in sight, until they are dead or the seconds run out.
    pub async fn shoot(&mut self, guard: Id, seconds: f32) -> Outcome {
        self.halt().await?;
        let attempt = self.attempt(format!("shooting guard {}", guard.0), seconds);
        while !self.is_dead(guard) {
            self.keep_trying(&attempt)?;
            if self.sees(guard).await? {
                self.keep_firing(guard).await?;
            }
        }
        self.rest(self.main_hand).await
    }

    /// Stands and shoots, until nobody is attacking and nobody within that many metres is in sight.
    pub async fn fight(&mut self, within: f32) -> Outcome {
        self.halt().await?;
        let attempt = self.attempt("fighting", self.tuning.timeouts.fight.0);
        self.keep_trying(&attempt)?;
        while let Some(guard) = self.find_target(within).await? {
            self.keep_trying(&attempt)?;
            self.keep_firing(guard).await?;
        }
        self.rest(self.main_hand).await
    }

    /// Whoever is attacking is in sight, however far off, and comes first.
    async fn find_target(&mut self, within: f32) -> Outcome<Option<Id>> {
        if self.now.mission.as_ref().is_some_and(|it| it.state == Standing::Won) {
            return Ok(None);
        }
        let near: Vec<Id> = (self.living_guards().iter())
            .filter(|guard| guard.pos.distance(self.pos()) < within)
            .map(|guard| guard.id)
            .collect();
        for guard in near {
            if self.attacker().is_some() || self.sees(guard).await? {
                return Ok(self.attacker().or(Some(guard)));
            }
        }
        Ok(self.attacker())
    }

    /// Sprints to each point, and fights there and whenever a guard takes aim. It waits at a locked door.
    pub async fn raid(&mut self, within: f32, points: &[Vec3]) -> Outcome {
        for &point in points {
            let (attempt, mut has_arrived) =
                (self.attempt("raiding", self.tuning.timeouts.siege.0), false);
            while !has_arrived {
                let is_attacked =
                    |pilot: &Self| pilot.attacker().is_some() || pilot.is_barred(point);
                has_arrived =
                    self.go_unless(Pace::Sprint, point, Arrival::Stop, is_attacked).await?;
                self.fight(within).await?;
                self.keep_trying(&attempt)?;
            }
        }
        Ok(())
    }

    /// Creeps straight at the guard, so start behind them.
    pub async fn take_down(&mut self, guard: Id) -> Outcome {
        let (tuning, timeouts) = (self.tuning.fighting, self.tuning.timeouts);
        self.held = [Action::Crouch].into();
        let attempt = self.attempt(format!("creeping up on guard {}", guard.0), timeouts.creep.0);
        loop {
            self.keep_trying(&attempt)?;
            let state = self.guard(guard)?;
            let (way, neck) = (self.to(state.pos), *state.bones.get("neck").unwrap_or(&state.pos));
            self.look_at(neck);
            let is_behind = self.degrees_turned_from(guard, self.pos())? > tuning.behind_beyond.0;
            if way.length() < tuning.strike_within.0 && is_behind {
                break;
            }
            self.stick = way.normalize_or_zero();
            self.step().await?;
        }
        self.relax();
        self.tap(Action::Strike).await?;
        let what = format!("guard {} falls", guard.0);
        self.until_within(timeouts.strike.0, &what, |pilot| pilot.is_dead(guard)).await
    }
}
