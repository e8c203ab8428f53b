//! Stops solo play while the panel is open, and ignores the controls of a player who is away.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Mode},
    courier::LocalPlayer,
    input::{Action, Input},
    math::Side,
    schedule::Authority,
    settings::Settings,
    time::Clock,
};

use crate::panel::Panel;

/// Whether a rope or the wings are being kept in use after a pause.
#[derive(Component, Default)]
pub struct LatchedAction(bool);

pub fn pause(
    (panel, solo): (Res<Panel>, Option<Res<Authority>>),
    player: Single<(&Input, &Settings), With<LocalPlayer>>,
    mut clock: ResMut<Clock>,
) {
    let (input, settings) = *player;
    clock.slowed_by = match solo {
        None => 0.0,
        Some(_) if (panel.is_open() && !panel.is_debrief) || input.is_away => 1.0,
        Some(_) => 1.0 - settings.game_speed,
    };
}

pub fn hold_still(
    (panel, clock): (Res<Panel>, Res<Clock>),
    mut couriers: Query<(&mut Input, &mut LatchedAction, &Avatar, Has<LocalPlayer>)>,
) {
    for (input, mut is_kept, avatar, is_local) in &mut couriers {
        let input = input.into_inner();
        let is_stopped = clock.is_paused() || input.is_away;
        input.is_interrupted = is_stopped || (is_local && panel.is_open());
        if is_stopped {
            (input.movement, input.turn, input.pitch, input.rope) = default();
            input.held.retain(|action| matches!(action, Action::Menu | Action::Recentre));
            is_kept.0 = true;
        }
        // The panel has taken the local player's triggers already.
        if is_stopped && !is_local {
            for side in Side::BOTH {
                input.hands[side].trigger = input.earlier().hands[side].trigger;
            }
        }
        // A rope or the wings that were in use stay so, until their control is taken up again.
        let in_use = match avatar.moves.mode {
            Mode::Grapple => Some(Action::Grapple),
            Mode::Glide => Some(Action::Glide),
            _ => None,
        };
        is_kept.0 = is_kept.0 && in_use.is_some_and(|action| input.held.insert(action));
    }
}
