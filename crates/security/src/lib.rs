//! Lamps, trip beams and the alarm, how lit each player is, and telling them why they were noticed.
//! `docs/stealth.md` has the rules.

mod alarm;
mod announce;
mod beams;
mod explain;
mod exposure;
mod power;
mod reinforcements;
mod tuning;

use bevy::prelude::*;
use parapet_core::{
    authority::on_retry,
    avatar::Avatar,
    data::TuningApp,
    light::{Exposure, LightTuning},
    schedule::{PlayerUpdate, Stage, UnloadLevel},
    security::{Beam, Power},
};

pub fn shared(app: &mut App) {
    app.add_tuning::<LightTuning>()
        .add_tuning::<tuning::SecurityTuning>()
        .register_required_components::<Avatar, Exposure>()
        .register_required_components::<Power, power::Stun>()
        .init_resource::<exposure::MuzzleFlashes>()
        .add_systems(
            PlayerUpdate,
            (
                power::give_health,
                power::apply_verdicts,
                power::stun,
                power::end_stuns.run_if(on_retry),
                alarm::apply_verdicts,
                alarm::disarm_when_cut,
                reinforcements::match_alarm,
                exposure::note_flashes,
                exposure::measure,
            )
                .chain()
                .in_set(Stage::SyncSecurity),
        );
}

pub fn player(app: &mut App) {
    app.add_systems(
        PlayerUpdate,
        (announce::announce_alarm, announce::sound_power, explain::explain)
            .chain()
            .after(exposure::measure)
            .in_set(Stage::SyncSecurity),
    );
}

pub fn authority(app: &mut App) {
    app.init_resource::<alarm::AlarmTimers>()
        .register_required_components::<Beam, beams::Tripped>()
        .add_systems(UnloadLevel, |mut timers: ResMut<alarm::AlarmTimers>| *timers = default())
        .add_systems(
            PlayerUpdate,
            (
                power::supply,
                power::trace_broken_glass,
                beams::trip,
                alarm::reset.run_if(on_retry),
                alarm::run_alarm,
            )
                .chain()
                .in_set(Stage::RuleSecurity),
        );
}
