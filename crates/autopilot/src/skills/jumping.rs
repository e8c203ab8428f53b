//! Leaving a floor and landing on another, at any mass.

use bevy::prelude::*;
use parapet_core::{avatar::Mass, input::Action};

use super::running::{Arrival, Pace};
use crate::{geometry::show, pilot::Pilot, stuck::Outcome};

/// Where and how to come down. A bare point means to stop there.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    at: Vec3,
    arrival: Arrival,
    hovers: bool,
}

impl Landing {
    /// It runs on from wherever it touches down.
    pub fn running(at: Vec3) -> Self {
        Self { arrival: Arrival::KeepMoving, ..at.into() }
    }

    /// It hovers until it is over the point.
    pub fn hovering(at: Vec3) -> Self {
        Self { hovers: true, ..at.into() }
    }
}

impl From<Vec3> for Landing {
    fn from(at: Vec3) -> Self {
        Self { at, arrival: Arrival::Stop, hovers: false }
    }
}

impl Pilot {
    /// Jumps where it stands, and keeps the button down.
    pub async fn take_off(&mut self) -> Outcome {
        self.hold(Action::Jump, true);
        self.step_frame().await?;
        self.step_frame().await
    }

    /// Sprints to the edge and takes off.
    pub async fn jump_from(&mut self, edge: Vec3) -> Outcome {
        self.run_up(Pace::Sprint, edge).await?;
        self.take_off().await
    }

    /// From a sprint. It pulls up if it falls short, and rolls if it falls far.
    pub async fn jump(&mut self, edge: Vec3, landing: impl Into<Landing>) -> Outcome {
        self.jump_from(edge).await?;
        self.fall_to(landing).await
    }

    /// The same from a walk.
    pub async fn hop(&mut self, edge: Vec3, land: Vec3) -> Outcome {
        self.run_up(Pace::Walk, edge).await?;
        self.take_off().await?;
        self.fall_to(land).await
    }

    /// Walks off the edge with no jump.
    pub async fn drop_down(&mut self, edge: Vec3, land: Vec3) -> Outcome {
        self.run_up(Pace::Walk, edge).await?;
        self.leave_floor(self.to(land)).await?;
        self.fall_to(land).await
    }

    pub async fn leave_floor(&mut self, way: Vec2) -> Outcome {
        self.stick = way.normalize_or_zero();
        let attempt = self.attempt("stepping off an edge", self.tuning.timeouts.take_off.0);
        while self.is_standing() {
            self.keep_trying(&attempt)?;
            self.step_frame().await?;
        }
        Ok(())
    }

    /// Steers in the air until it is on a floor.
    pub async fn fall_to(&mut self, landing: impl Into<Landing>) -> Outcome {
        let Landing { at, arrival, hovers } = landing.into();
        let what = format!("coming down on {}", show(at));
        let attempt = self.attempt(what, self.tuning.timeouts.fall.0);
        self.keep_trying(&attempt)?;
        while !self.is_standing() {
            self.keep_trying(&attempt)?;
            match self.steer_down_to(at, hovers) > self.tuning.jumping.roll_within.0 {
                true => self.step().await?,
                false => self.step_frame().await?,
            }
        }
        self.held.retain(|it| ![Action::Jump, Action::Hover, Action::Crouch].contains(it));
        if self.pos().y < at.y - self.tuning.running.same_floor.0 {
            return Err(self.stuck("landed too low"));
        }
        if arrival == Arrival::Stop {
            self.halt().await?;
            self.walk(&[at]).await?;
        }
        Ok(())
    }

    /// Returns the seconds in which it means to be there.
    fn steer_down_to(&mut self, land: Vec3, hovers: bool) -> f32 {
        let (tuning, way, velocity) = (self.tuning.jumping, self.to(land), self.me().vel);
        let is_hovering = hovers && way.length() > tuning.hover_beyond.0;
        let seconds = match is_hovering || self.me().mass == Mass::Light {
            true => tuning.floating_steer_time.0,
            false => self.seconds_to_fall(land).unwrap_or(0.0),
        };
        let is_short =
            land.y - self.pos().y > tuning.short_by.0 && velocity.y < tuning.short_below.0;
        self.face_unless_near(way);
        let wanted = way / seconds.max(tuning.least_steer_time.0).max(f32::EPSILON);
        self.stick = match is_short {
            true => way.normalize_or_zero(),
            false => (wanted - velocity.xz()).clamp_length_max(1.0),
        };
        self.hold(Action::Hover, is_hovering);
        // Kept down from the take-off, since a fresh press would kick off the wall.
        self.hold(Action::Jump, self.held.contains(&Action::Jump) && !hovers);
        let is_hard = -velocity.y > tuning.roll_above.0;
        self.hold(Action::Crouch, is_hard && seconds < tuning.roll_within.0 && !is_short);
        seconds
    }

    /// To the point's height, or None if that is above the top of the arc.
    pub(crate) fn seconds_to_fall(&self, land: Vec3) -> Option<f32> {
        let (gravity, rising) = (self.gravity(), self.me().vel.y);
        let square = rising * rising + 2.0 * gravity * (self.pos().y - land.y);
        (square >= 0.0).then(|| ((rising + square.sqrt()) / gravity).max(0.0))
    }

    pub(crate) fn gravity(&self) -> f32 {
        self.tuning.jumping.gravity.0.max(f32::EPSILON)
    }

    pub async fn set_mass(&mut self, mass: Mass) -> Outcome {
        let what = format!("changing to {mass:?} mass");
        let attempt = self.attempt(what, self.tuning.timeouts.set_mass.0);
        while self.me().mass != mass {
            self.keep_trying(&attempt)?;
            self.tap(Action::Mass).await?;
        }
        Ok(())
    }

    /// A jump at light mass, which is high and lands quietly.
    pub async fn float_to(&mut self, land: Vec3) -> Outcome {
        self.set_mass(Mass::Light).await?;
        self.take_off().await?;
        self.hold(Action::Jump, false);
        let tuning = self.tuning.jumping;
        let attempt =
            self.attempt(format!("floating to {}", show(land)), self.tuning.timeouts.float.0);
        while self.to(land).length() >= tuning.float_within.0 || self.pos().y <= land.y {
            self.keep_trying(&attempt)?;
            let is_clear = self.pos().y > land.y + tuning.float_clearance.0;
            self.stick = if is_clear { self.to(land).normalize_or_zero() } else { Vec2::ZERO };
            self.step().await?;
        }
        self.fall_to(land).await?;
        self.set_mass(Mass::Default).await
    }
}
