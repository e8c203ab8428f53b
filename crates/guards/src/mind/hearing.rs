//! Hearing, which needs no sight and which walls muffle.

use bevy::prelude::*;
use parapet_core::{Noise, NoiseKind};

use super::{Scene, Sentries, wits::ClueKind};

pub fn listen(scene: Scene, mut noises: MessageReader<Noise>, mut guards: Sentries) {
    let tuning = &scene.tuning.hearing;
    for noise in noises.read() {
        let source = noise.pos + Vec3::Y * tuning.raised.0;
        for mut me in &mut guards {
            let ears = me.eyes().pos;
            let (distance, open) = (ears.distance(source), noise.range * me.kind.hearing.0);
            if distance >= open {
                continue;
            }
            let range =
                if scene.is_clear(ears, source) { open } else { open * tuning.through_wall.0 };
            if distance >= range {
                continue;
            }
            let (kind, (faint, loud)) = match noise.kind {
                NoiseKind::Step => (ClueKind::Step, tuning.step),
                NoiseKind::Thing => (ClueKind::Thing, tuning.thing),
                NoiseKind::Commotion => (ClueKind::Commotion, tuning.thing),
                NoiseKind::Shot => (ClueKind::Shot, tuning.thing),
            };
            let roused = me.state.suspicion + loud.0.lerp(faint.0, distance / range);
            me.state.suspicion = me.state.suspicion.max(roused.min(tuning.most.0));
            me.wits.note(kind, noise.pos);
        }
    }
}
