//! What moves leave in the air: dust, a grapple's sparks, and the trails of wings.

use std::collections::HashMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::CourierIndex,
    cue::{Cue, CueKind},
};

use super::{particles::Particles, tuning::EffectTuning};

/// From the pilot's eyes, as the model has it.
const WING_TIP: Vec3 = Vec3::new(1.7, 0.45, 0.35);
/// Metres: the least in one piece of a trail, and the most that is flight and not a relocation.
const PIECE: (f32, f32) = (0.6, 8.0);

#[derive(Clone, Copy, Default)]
pub struct TrailState {
    tips: Option<[Vec3; 2]>,
    was_roped: bool,
}

pub fn show_moves(
    (me, tuning, mut particles): (Res<CourierIndex>, Res<EffectTuning>, ResMut<Particles>),
    (mut cues, mut verdicts): (MessageReader<Cue>, MessageReader<Verdict>),
    players: Query<(Entity, &Avatar)>,
    mut earlier: Local<HashMap<Entity, TrailState>>,
) {
    let partners = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Cue { by, kind, pos } if Some(by) != me.local() => Some((kind, pos)),
        _ => None,
    });
    for (kind, pos) in cues
        .read()
        .filter(|cue| cue.by.is_none() || cue.by == me.local())
        .map(|cue| (cue.kind, cue.pos))
        .chain(partners)
    {
        let sprays = match kind {
            CueKind::HardLand | CueKind::HeavyLand => &tuning.landing,
            CueKind::Slide | CueKind::Roll | CueKind::WallJump => &tuning.sliding,
            CueKind::Boost => &tuning.boost,
            CueKind::Emp => &tuning.pulse,
            CueKind::NoiseMaker => &tuning.noise_maker,
            _ => continue,
        };
        particles.spray(sprays, pos, Vec3::Y);
    }
    earlier.retain(|&player, _| players.contains(player));
    for (player, avatar) in &players {
        let before = earlier.entry(player).or_default();
        if let Some(rope) = avatar.moves.rope.filter(|_| !before.was_roped) {
            particles.spray(&tuning.hook, rope.node, Vec3::ZERO);
        }
        before.was_roped = avatar.moves.rope.is_some();
        let tips = avatar.moves.wings.map(|attitude| {
            [-1.0, 1.0].map(|side| avatar.head.pos + attitude * WING_TIP.with_x(WING_TIP.x * side))
        });
        match before.tips.zip(tips).map(|(from, to)| (from, to, from[0].distance(to[0]))) {
            Some((.., flown)) if flown < PIECE.0 => continue,
            Some((from, to, flown)) if flown < PIECE.1 => {
                (0..2).for_each(|side| particles.hang(from[side], to[side], tuning.wing_trail));
            }
            _ => {}
        }
        before.tips = tips;
    }
}
