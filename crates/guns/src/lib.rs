//! Hands, and the guns that they work. One type of gun is configured by data: see
//! `docs/guns.md`.

mod authority;
mod data;
mod give;
mod hands;
mod items;
mod mechanism;

use bevy::prelude::*;
use parapet_core::{LocalPlayer, Reserve, Setup, SetupStage, Stage, Step, Tick, TuningApp};

pub use authority::{pack_for_next_level, take_over};
pub use data::{Arsenal, CoreDesign, Design, FireMode, GunSpec, HandsTuning, Optic};
pub use hands::{Belt, Hands};
pub use items::{Casing, Motion, Rounds, Spec, spawn_item};
pub use mechanism::{
    Gun,
    counter::{AmmoLevel, Counter},
};

pub fn shared(app: &mut App) {
    app.add_tuning::<Arsenal>()
        .add_tuning::<CoreDesign>()
        .add_tuning::<HandsTuning>()
        .add_tuning::<data::ArmsTuning>();
}

pub fn player(app: &mut App) {
    app.add_tuning::<mechanism::assist::AssistTuning>()
        .register_required_components::<LocalPlayer, Hands>()
        .register_required_components::<LocalPlayer, Belt>()
        .register_required_components::<LocalPlayer, Reserve>()
        .register_required_components::<LocalPlayer, items::audit::Doubts>()
        .add_systems(
            Tick,
            items::loose::read_bodies.after(bevy_rapier3d::plugin::PhysicsSet::Writeback),
        )
        .add_systems(
            Step,
            (
                (
                    items::refresh_specs,
                    items::loose::draw_between_ticks,
                    hands::track::carry_with_player,
                    hands::track::track_hands,
                    hands::belt::place_belt,
                )
                    .chain(),
                (
                    hands::release::let_go,
                    hands::reach::find_reach,
                    hands::grab::grab,
                    mechanism::well::eject.run_if(not(mechanism::assist::is_chosen)),
                    mechanism::assist::begin.run_if(mechanism::assist::is_chosen),
                    mechanism::assist::carry_on,
                    mechanism::trigger::select_mode,
                )
                    .chain(),
                (
                    hands::aim::pose_held_guns,
                    hands::belt::pose_holstered_guns,
                    mechanism::handle::work_handle,
                    mechanism::insert::guide_held_items,
                    mechanism::well::slide_magazines,
                )
                    .chain(),
                (
                    mechanism::heat::cool,
                    mechanism::heat::measure_spread,
                    mechanism::trigger::fire,
                    mechanism::heat::measure_spread,
                    mechanism::show_parts,
                )
                    .chain(),
                (
                    items::loose::recover_lost,
                    hands::release::drop_unheld,
                    items::loose::settle_or_clatter,
                    hands::draw::draw_hands,
                )
                    .chain(),
            )
                .chain()
                .in_set(Stage::Hands),
        )
        .add_systems(
            Step,
            (
                items::audit::note_claims,
                items::settle::spawn_new_items,
                items::settle::apply_verdicts,
                items::audit::question_crossed_news,
                hands::belt::holster_returned_guns,
                hands::release::give_up_revoked,
                items::casing::show_shots,
                items::casing::clear_casings,
                items::loose::match_bodies,
                mechanism::counter::count,
            )
                .chain()
                .in_set(Stage::SettleItems),
        );
}

pub fn authority(app: &mut App) {
    app.init_resource::<authority::Ledger>().add_systems(
        Step,
        (
            authority::stock::place_guns,
            authority::roll::see_off_leavers,
            authority::roll::equip_newcomers,
            authority::roll::call_roll,
            authority::judge::judge_claims,
            authority::stock::refill_at_crates,
            authority::spoils::hand_out_spoils,
            authority::spoils::restock_on_retry,
            authority::stock::clear_litter,
            authority::recovery::return_core,
            authority::stock::report_core,
        )
            .chain()
            .in_set(Stage::Judge),
    );
}

/// What needs the player and the authority in one app. No command reaches it in co-op.
pub fn solo(app: &mut App) {
    app.add_systems(Setup, give::obey_give.in_set(SetupStage::Items));
}
