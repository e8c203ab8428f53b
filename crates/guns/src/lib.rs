//! Hands, and the guns and things that they hold. Both are configured by data: see
//! `docs/guns.md` and `docs/things.md`.

mod authority;
mod data;
mod give;
mod hands;
mod items;
mod mechanism;
mod state;

use bevy::prelude::*;
use parapet_core::{
    authority::on_retry,
    courier::Courier,
    data::TuningApp,
    item::Reserve,
    schedule::{
        CommandStage, CommandUpdate, PlayerUpdate, Stage, TakeOver, UnloadLevel, WorldFixedUpdate,
    },
};

pub use data::{
    Arsenal, Effect, FireMode, GunDefinition, GunSpec, HandsTuning, Material, Optic, Thing,
    ThingTuning, Things,
};
pub use items::casing::Casing;
pub use state::{
    counter::{AmmoLevel, Counter},
    gun::Gun,
    hands::{Belt, Hands},
    item::{Motion, Rounds, Spec},
    resting::{DormantThings, Lying},
    spawn::ItemSpawner,
};

pub fn shared(app: &mut App) {
    app.add_tuning::<Arsenal>()
        .add_tuning::<Things>()
        .add_tuning::<ThingTuning>()
        .add_tuning::<HandsTuning>()
        .add_tuning::<data::ArmsTuning>();
}

pub fn player(app: &mut App) {
    app.add_tuning::<mechanism::assist::AssistTuning>()
        .register_required_components::<Courier, Hands>()
        .register_required_components::<Courier, Belt>()
        .register_required_components::<Courier, Reserve>()
        .register_required_components::<Courier, hands::track::LastFrames>()
        .init_resource::<items::resync::PendingResync>()
        .init_resource::<items::gadgets::Fuses>()
        .add_systems(UnloadLevel, (items::resync::forget, items::gadgets::forget))
        .add_systems(
            WorldFixedUpdate,
            items::loose::read_bodies.after(bevy_rapier3d::plugin::PhysicsSet::Writeback),
        )
        .add_systems(
            PlayerUpdate,
            (
                items::refresh_specs,
                items::refresh_things,
                items::loose::draw_between_ticks,
                hands::track::carry_with_player,
                hands::track::track_hands,
                hands::track::begin_seeking,
                hands::belt::place_belt,
            )
                .chain()
                .in_set(Stage::TrackHands),
        )
        .add_systems(
            PlayerUpdate,
            (
                (
                    (items::gadgets::forget.run_if(on_retry), items::gadgets::arm).chain(),
                    hands::release::let_go,
                    hands::reach::find_reach,
                    hands::grab::wake_what_is_taken,
                    hands::grab::grab_targets,
                    hands::grab::grab,
                    hands::release::give_up_revoked,
                    mechanism::assign_operators,
                    mechanism::well::eject,
                    mechanism::assist::begin,
                    mechanism::assist::carry_on,
                    mechanism::trigger::select_mode,
                )
                    .chain(),
                (
                    hands::aim::pose_held_guns,
                    hands::carry::pose_held_things,
                    hands::belt::pose_holstered_items,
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
                    mechanism::parts::show_parts,
                )
                    .chain(),
                (
                    items::loose::recover_lost,
                    hands::release::drop_unheld,
                    items::knocks::knock_things,
                    items::shove::shove_heavy_things,
                    items::knocks::shoot_things,
                    items::knocks::rest_together,
                    items::impacts::strike_bodies,
                    items::impacts::break_on_impact,
                    items::impacts::break_in_hand,
                    items::gadgets::burn_fuses,
                    items::loose::settle_or_clatter,
                    hands::draw::draw_hands,
                )
                    .chain(),
            )
                .chain()
                .in_set(Stage::Hands),
        )
        .add_systems(
            PlayerUpdate,
            (
                items::resync::note_claims,
                items::cargo::wake_cargo,
                items::cargo::carry_cargo,
                items::sync::restore_unbroken,
                items::sync::spawn_new_items,
                items::sync::apply_verdicts,
                hands::grab::take_wrenched,
                items::resync::request_resync,
                hands::belt::holster_returned_guns,
                hands::release::give_up_revoked,
                items::casing::show_shots,
                items::casing::clear_casings,
                items::loose::match_bodies,
                mechanism::counter::count,
            )
                .chain()
                .in_set(Stage::SyncItems),
        );
}

pub fn authority(app: &mut App) {
    app.init_resource::<authority::ledger::Ledger>()
        .init_resource::<authority::roster::Roster>()
        .init_resource::<authority::gadgets::Discharges>()
        .init_resource::<authority::recovery::Watches>()
        .add_systems(
            UnloadLevel,
            (
                authority::roster::pack_for_next_level,
                authority::recovery::forget,
                authority::gadgets::forget,
            ),
        )
        .add_systems(TakeOver, (authority::takeover::open_ledger, authority::recovery::forget))
        .add_systems(
            PlayerUpdate,
            (
                authority::supply::place_guns,
                authority::roster::remove_leavers,
                authority::support::move_cargo,
                authority::support::drop_unsupported,
                authority::validate::validate_strikes,
                authority::validate::validate_claims,
                (authority::gadgets::forget.run_if(on_retry), authority::gadgets::set_off).chain(),
                // After the claims, so that what a newcomer is told does not undo what another courier has just done.
                authority::roster::equip_newcomers,
                authority::roster::update_roster,
                authority::supply::refill_at_crates,
                authority::loot::hand_out_loot,
                authority::loot::restock.run_if(on_retry),
                authority::supply::clear_litter,
                authority::recovery::return_lost_things,
                authority::supply::report_things,
            )
                .chain()
                .in_set(Stage::ValidateItems),
        );
}

/// What needs the player and the authority in one app. No command reaches it in co-op.
pub fn solo(app: &mut App) {
    app.add_systems(
        CommandUpdate,
        (give::give_guns, give::place_things).chain().in_set(CommandStage::Items),
    );
}
