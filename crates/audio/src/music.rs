//! The music, whose layers follow the most alert guard nearby.

use bevy::prelude::*;
use parapet_core::guard::Guard;

use crate::{
    listener::{AudioListener, SpatialMix, decibels_of},
    loops::Loops,
};

pub fn follow_alert(listener: AudioListener, guards: Query<&Guard>, mut loops: ResMut<Loops>) {
    let near =
        guards.iter().filter(|it| it.pos.distance(listener.me.feet) < listener.mix.score_range.0);
    let alert = near.map(|it| it.alert).filter(|it| it.is_active()).max().unwrap_or_default();
    for layer in listener.mix.score.get(&alert).into_iter().flatten() {
        loops.sustain(
            layer,
            SpatialMix::all_around(layer.volume.0 + decibels_of(listener.settings.music)),
            None,
        );
    }
}
