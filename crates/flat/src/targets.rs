//! Finds what the pick-up key would act on: an item, a hold, a handle, a person, a fallen partner or a console.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton},
    courier::LocalPlayer,
    damage::Health,
    grip::Grips,
    id::Id,
    item::Ownership,
    math::Pose,
    mission::Console,
    physics::Solids,
};
use parapet_guns::{DormantThings, HandsTuning, Thing, ThingTuning};

use crate::{tuning::FlatTuning, virtual_hands::VirtualHands};

/// By the rule that a hand takes by, with the angle from the centre of view in place of distance.
pub fn find_looked_at(
    (tuning, flat, thing_tuning): (Res<HandsTuning>, Res<FlatTuning>, Res<ThingTuning>),
    (solids, dormant): (Solids, DormantThings),
    me: Single<(&Avatar, &Grips), With<LocalPlayer>>,
    partners: Query<(&Id, &Avatar), Without<LocalPlayer>>,
    items: Query<(Entity, &Id, &Pose, &Ownership, Option<&Thing>)>,
    mut virtual_hands: ResMut<VirtualHands>,
) {
    let (eye, cone) = (me.0.head, tuning.reach.pull_cone.radians());
    let pull_range = tuning.reach.pull_range.0 - tuning.reach.breakaway.0;
    let placed = |pose: Pose, thing: Option<&Thing>| match thing {
        Some(it) if !thing_tuning.can_be_pulled(it) => {
            (pose * it.centre, tuning.reach.gaze_range.0 + it.half_size.max_element())
        }
        _ => (pose * thing.map_or(Vec3::ZERO, |it| it.centre), pull_range),
    };
    let awake = items.iter().filter_map(|(item, &id, &pose, ownership, thing)| {
        let is_held_out = || {
            partners.iter().any(|(who, it)| it.holds(id) && ownership.owner() == Some(who.maker()))
        };
        match (ownership.is_free(), placed(pose, thing)) {
            (true, place) => Some((item, place)),
            (false, (pos, _)) => is_held_out().then_some((item, (pos, flat.reaches_partner.0))),
        }
    });
    let lying = dormant.along(eye.pos, eye.forward() * pull_range, pull_range * cone.sin());
    let in_view = awake
        .chain(lying.map(|it| (it.entity, placed(it.pose, Some(it.thing)))))
        .filter_map(|(item, (pos, range))| {
            let rank = eye.forward().angle_between(pos - eye.pos) / cone;
            let is_seen = || solids.is_in_sight(eye.pos, pos, tuning.hand_radius.0);
            (pos.distance(eye.pos) < range && rank < 1.0 && is_seen()).then_some((item, rank))
        });
    let item = in_view.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| virtual_hands.grasp.is_none());
    let offer =
        me.1.looked_at()
            .filter(|it| virtual_hands.grasp.is_none() && item.is_none_or(|item| it.rank < item.1));
    virtual_hands.target = offer.map(|it| it.target);
    virtual_hands.looked_at = item.filter(|_| offer.is_none()).map(|(item, _)| item);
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
            && console.ports.is_none()
            && console.pad.distance(eyes) < tuning.reaches_partner.0
            && solids.is_in_sight(eyes, console.pad, tuning.clearance.0)
    });
    virtual_hands.console = near.map(|(console, _)| console);
}
