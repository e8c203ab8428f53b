//! What can be hit, and what a hit does. `docs/combat.md` has the rules.

mod blows;
mod damage;
mod falls;
mod feedback;
mod glass;
mod health;
mod hit_boxes;
mod neck;
mod recovery;
mod strike;
mod target;
mod trace;
mod tuning;

use bevy::prelude::*;
use parapet_core::{
    courier::Courier,
    data::TuningApp,
    schedule::{PlayerUpdate, ReachStage, Stage},
};

pub use target::Target;

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::CombatTuning>().add_systems(
        PlayerUpdate,
        (
            (
                target::init_targets,
                glass::init_panes,
                health::give_players_health,
                target::react,
                health::sync_health,
                target::tilt,
                glass::match_solids,
            )
                .chain()
                .in_set(Stage::SyncHealth),
            hit_boxes::place.in_set(Stage::RecordHitBoxes),
        ),
    );
}

pub fn player(app: &mut App) {
    app.register_required_components::<Courier, strike::Strikes>().add_systems(
        PlayerUpdate,
        (
            neck::hold_necks.in_set(ReachStage::Necks),
            strike::strike.in_set(Stage::Strike),
            feedback::cue_hits.after(glass::match_solids).in_set(Stage::SyncHealth),
        ),
    );
}

pub fn authority(app: &mut App) {
    app.init_resource::<hit_boxes::HitBoxHistory>().add_systems(
        PlayerUpdate,
        (
            (
                trace::trace_projectiles,
                blows::validate_blows,
                blows::validate_throws,
                falls::validate_falls,
                falls::apply_fall_damage,
                falls::spread_shockwaves,
            )
                .chain()
                .in_set(Stage::TraceHits),
            (
                health::inform_newcomers,
                damage::apply_damage,
                recovery::raise_fallen_targets,
                recovery::heal_players,
                recovery::revive_by_hand,
                recovery::retry_when_all_are_down,
            )
                .chain()
                .in_set(Stage::ApplyDamage),
            hit_boxes::record.after(hit_boxes::place).in_set(Stage::RecordHitBoxes),
        ),
    );
}
