//! What can be hit, and what a hit does.

mod health;
mod hit_boxes;
mod shockwave;
mod target;
mod trace;
mod tuning;

use bevy::prelude::*;
use parapet_core::{Stage, Step, TuningApp};

pub use target::Target;

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::CombatTuning>().add_systems(
        Step,
        (
            target::raise_targets,
            health::give_players_health,
            target::react,
            health::settle_health,
            target::tilt,
        )
            .chain()
            .in_set(Stage::SettleHealth),
    );
}

pub fn authority(app: &mut App) {
    app.init_resource::<hit_boxes::History>().add_systems(
        Step,
        (
            (trace::trace_projectiles, shockwave::spread_shockwaves).chain().in_set(Stage::Trace),
            (health::inform_newcomers, health::wound, health::recover).chain().in_set(Stage::Wound),
            hit_boxes::record.in_set(Stage::RecordHitBoxes),
        ),
    );
}
