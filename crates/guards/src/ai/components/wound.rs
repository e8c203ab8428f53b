//! What hits have done to a guard, and what has been taken from its body.

use bevy::prelude::*;
use parapet_core::{
    damage::{Health, Reaction},
    id::PlayerId,
};

use crate::{ai::context::DT, data::Reactions};

#[derive(Component, Default)]
pub struct Wound {
    /// With its age in seconds.
    pub reaction: Option<(Reaction, f32)>,
    /// The way that a shockwave throws it, whichever way it faces.
    pub thrown: Option<Vec3>,
    pub stunned_for: f32,
    /// Radians added to its spread, and for how many seconds more.
    pub spoiled_aim: (f32, f32),
    /// Seconds until a dart has done its work.
    pub sleeps_in: Option<f32>,
    /// Seconds for which it stays on one knee.
    pub kneels_for: f32,
    pub has_dropped_gun: bool,
    /// Who was offered its ammunition in the last step. A full pouch leaves it for later.
    pub offered_to: Option<PlayerId>,
    pub is_emptied: bool,
}

impl Wound {
    /// A guard who is dead from the first has left its gun under another authority.
    pub fn new(health: &Health) -> Self {
        Self { has_dropped_gun: health.is_down(), ..default() }
    }

    pub fn is_stunned(&self) -> bool {
        self.stunned_for > 0.0
    }

    pub fn aim_spoiled_by(&self) -> f32 {
        if self.spoiled_aim.1 > 0.0 { self.spoiled_aim.0 } else { 0.0 }
    }

    /// Returns how far it is shoved in this tick.
    pub fn tick(&mut self, reactions: &Reactions, heading: f32) -> Option<Vec3> {
        self.stunned_for -= DT;
        self.kneels_for -= DT;
        self.spoiled_aim.1 -= DT;
        let (reaction, age) = self.reaction.take()?;
        let clip = reactions.of(reaction);
        let gone = |age: f32| QuadraticOutCurve.sample_clamped(age / clip.stuns.0.max(DT));
        self.reaction = (age < clip.stuns.0).then_some((reaction, age + DT));
        let own = Quat::from_rotation_y(heading) * clip.shove.0;
        Some(self.thrown.map_or(own, |way| way * own.length()) * (gone(age + DT) - gone(age)))
    }
}
