//! A guard feels a body that bumps into it, and a hand that stays on it. A slide trips it.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Mode, Stalled},
    damage::{HitBoxes, Reaction},
    math::{Side, horizontal},
    time::Clock,
};

use super::{
    agent::{Agents, in_order},
    components::blackboard::ClueKind,
};
use crate::data::{AwarenessTuning, BodiesTuning};

/// Metres from a guard's feet to a hand that could be on it.
const FARTHEST: f32 = 2.5;

pub fn feel(
    (clock, tuning, boxes): (Res<Clock>, Res<BodiesTuning>, Res<HitBoxes>),
    players: Query<&Avatar, Without<Stalled>>,
    mut guards: Agents,
) {
    let (gap, felt_after) = tuning.touch.hand;
    for mut me in &mut guards {
        let (id, pos) = (*me.id, me.state.pos);
        let near = || {
            players
                .iter()
                .filter(|it| it.feet.distance(pos) < FARTHEST && it.moves.mode != Mode::Down)
        };
        let is_on_it =
            |hand: Vec3| boxes.iter().any(|it| it.owner == id && it.distance_to(hand) < gap.0);
        let toucher =
            near().find(|it| Side::BOTH.iter().any(|&side| is_on_it(it.hands[side].pose.pos)));
        let bumper = near().find(|it| {
            horizontal(it.feet - pos).length() < tuning.touch.body.0
                && (it.feet.y - pos.y).abs() < tuning.touch.body.0
        });
        me.blackboard.touched_for = toucher.map_or(0.0, |_| me.blackboard.touched_for + clock.dt);
        if let Some(player) =
            bumper.or(toucher.filter(|_| me.blackboard.touched_for > felt_after.0))
        {
            me.blackboard.note(ClueKind::Wound, player.harness());
        }
    }
}

pub fn trip(
    tuning: Res<AwarenessTuning>,
    players: Query<&Avatar, Without<Stalled>>,
    mut guards: Agents,
    mut verdicts: MessageWriter<Verdict>,
) {
    let (reach, speed) = tuning.tripped_by_slide;
    for slider in
        players.iter().filter(|it| it.moves.mode == Mode::Slide && it.moves.speed > speed.0)
    {
        for mut me in
            in_order(&mut guards).filter(|me| !me.kind.is_flyer() && !me.wound.is_stunned())
        {
            if me.state.pos.distance(slider.feet) < reach.0 {
                me.blackboard.note(ClueKind::Wound, slider.harness());
                let (target, reaction, side) = (*me.id, Reaction::Stumble, Side::Left);
                verdicts.write(Verdict::Impaired { target, reaction, side });
            }
        }
    }
}
