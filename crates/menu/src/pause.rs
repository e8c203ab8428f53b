//! Stops solo play while the panel is open, and ignores the controls of a player who is away.

use bevy::prelude::*;
use parapet_core::{Action, Authority, Clock, Controls, Settings};

use crate::Panel;

pub fn pause(
    (panel, settings): (Res<Panel>, Res<Settings>),
    solo: Option<Res<Authority>>,
    (mut clock, mut controls): (ResMut<Clock>, ResMut<Controls>),
) {
    clock.slowed_by = match solo {
        None => 0.0,
        Some(_) if (panel.is_open() && !panel.is_debrief) || controls.is_away => 1.0,
        Some(_) => 1.0 - settings.game_speed,
    };
    if clock.is_paused() || controls.is_away {
        (controls.movement, controls.turn, controls.pitch, controls.rope) = default();
        controls.held.retain(|action| matches!(action, Action::Menu | Action::Recentre));
    }
}
