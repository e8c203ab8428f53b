//! Finds what the pick-up key would act on: an item, a fallen partner or a console.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton},
    courier::LocalPlayer,
    damage::Health,
    id::Id,
    item::Ownership,
    math::Pose,
    mission::Console,
    physics::Solids,
};
use parapet_guns::HandsTuning;

use crate::{tuning::FlatTuning, virtual_hands::VirtualHands};

pub fn find_looked_at(
    (tuning, flat): (Res<HandsTuning>, Res<FlatTuning>),
    solids: Solids,
    avatar: Single<&Avatar, With<LocalPlayer>>,
    partners: Query<(&Id, &Avatar), Without<LocalPlayer>>,
    items: Query<(Entity, &Id, &Pose, &Ownership)>,
    mut virtual_hands: ResMut<VirtualHands>,
) {
    let eye = avatar.head;
    let in_view = items.iter().filter_map(|(item, &id, pose, ownership)| {
        let to_item = pose.pos - eye.pos;
        let angle = eye.forward().angle_between(to_item);
        let is_near = match ownership.is_free() {
            true => to_item.length() < tuning.reach.pull_range.0 - tuning.reach.breakaway.0,
            false => {
                to_item.length() < flat.reaches_partner.0
                    && partners
                        .iter()
                        .any(|(who, it)| it.holds(id) && ownership.owner() == Some(who.maker()))
            }
        };
        let is_seen = || solids.is_in_sight(eye.pos, pose.pos, tuning.hand_radius.0);
        (is_near && angle < tuning.reach.pull_cone.radians() && is_seen()).then_some((item, angle))
    });
    virtual_hands.looked_at = in_view.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item);
}

pub fn find_fallen(
    tuning: Res<FlatTuning>,
    avatar: Single<&Avatar, With<LocalPlayer>>,
    partners: Query<(Entity, &Health, &Skeleton), (With<Avatar>, Without<LocalPlayer>)>,
    mut virtual_hands: ResMut<VirtualHands>,
) {
    let mut fallen = partners.iter().filter(|(_, health, _)| health.is_down());
    let near = fallen
        .find(|(.., body)| body.chest.pos.distance(avatar.head.pos) < tuning.reaches_partner.0);
    virtual_hands.fallen = near.map(|(partner, ..)| partner);
}

pub fn find_console(
    tuning: Res<FlatTuning>,
    solids: Solids,
    avatar: Single<&Avatar, With<LocalPlayer>>,
    consoles: Query<(Entity, &Console)>,
    mut virtual_hands: ResMut<VirtualHands>,
) {
    let eyes = avatar.head.pos;
    let near = consoles.iter().find(|(_, console)| {
        console.needs_hand()
            && console.pad.distance(eyes) < tuning.reaches_partner.0
            && solids.is_in_sight(eyes, console.pad, tuning.clearance.0)
    });
    virtual_hands.console = near.map(|(console, _)| console);
}
