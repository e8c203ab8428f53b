//! The ways in which what a courier's hands do becomes known.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    authority::{Claim, Claimed},
    cue::Cue,
    id::PlayerId,
    item::Ownership,
};

#[derive(SystemParam)]
pub struct Outbox<'w, 's> {
    commands: Commands<'w, 's>,
    claims: ResMut<'w, Messages<Claimed>>,
    cues: ResMut<'w, Messages<Cue>>,
}

impl Outbox<'_, '_> {
    pub fn of(&mut self, player: PlayerId) -> Actor<'_> {
        let Self { commands, claims, cues } = self;
        Actor { player, commands: commands.reborrow(), claims, cues }
    }
}

/// Makes claims and cues in one courier's name.
pub struct Actor<'a> {
    pub player: PlayerId,
    pub commands: Commands<'a, 'a>,
    claims: &'a mut Messages<Claimed>,
    cues: &'a mut Messages<Cue>,
}

impl Actor<'_> {
    pub fn carried(&self) -> Ownership {
        Ownership::Carried(self.player)
    }

    pub fn claim(&mut self, claim: Claim) {
        self.claims.write(Claimed { by: self.player, claim });
    }

    pub fn cue(&mut self, cue: Cue) {
        self.cues.write(cue.by(self.player));
    }
}
