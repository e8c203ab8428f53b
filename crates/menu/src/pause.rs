//! Stops solo play while the panel is open, and ignores the controls of a player who is away.

use bevy::prelude::*;
use parapet_core::{
    Action, Authority, Avatar, Clock, Controls, Interrupted, LocalPlayer, Mode, Settings,
};

use crate::Panel;

pub fn pause(
    (panel, settings): (Res<Panel>, Res<Settings>),
    solo: Option<Res<Authority>>,
    (mut clock, mut controls): (ResMut<Clock>, ResMut<Controls>),
    mut interrupted: ResMut<Interrupted>,
    player: Single<&Avatar, With<LocalPlayer>>,
    mut is_kept: Local<bool>,
) {
    interrupted.0 = panel.is_open() || controls.is_away;
    clock.slowed_by = match solo {
        None => 0.0,
        Some(_) if (panel.is_open() && !panel.is_debrief) || controls.is_away => 1.0,
        Some(_) => 1.0 - settings.game_speed,
    };
    if clock.is_paused() || controls.is_away {
        (controls.movement, controls.turn, controls.pitch, controls.rope) = default();
        controls.held.retain(|action| matches!(action, Action::Menu | Action::Recentre));
        *is_kept = true;
    }
    // A rope or the wings that were in use stay so, until their control is taken up again.
    let lifeline = match player.moves.mode {
        Mode::Grapple => Some(Action::Grapple),
        Mode::Glide => Some(Action::Glide),
        _ => None,
    };
    *is_kept = *is_kept && lifeline.is_some_and(|action| controls.held.insert(action));
}
